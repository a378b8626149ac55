-- One row per task and topic. `retrieved` stops at the measure's cutoff.
{{ config(materialized='view') }}

with found as (
    select scoring_id, ordering, comparison_no, topic_id, count(*) as judged from {{ ref('rankpack', 'judged_ranks') }}
    group by scoring_id, ordering, comparison_no, topic_id
)

select
    tasks.*, totals.topic_id, totals.all_relevant, totals.all_nonrelevant, totals.top_gain, totals.granted,
    least(if(tasks.judged_only, coalesce(found.judged, 0), totals.retrieved), tasks.cutoff) as retrieved
from {{ ref('rankpack', 'topic_totals') }} as totals
inner join {{ ref('rankpack', 'measure_tasks') }} as tasks
    on
        totals.scoring_id = tasks.scoring_id and totals.ordering = tasks.ordering
        and totals.comparison_no = tasks.comparison_no and totals.rel is not distinct from tasks.rel
left join found
    on
        totals.scoring_id = found.scoring_id and totals.ordering = found.ordering
        and totals.comparison_no = found.comparison_no and totals.topic_id = found.topic_id
