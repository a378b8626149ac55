-- One row per task and topic. `retrieved` stops at the measure's cutoff.
{{ config(materialized='view') }}

select
    tasks.*, totals.topic_id, totals.all_relevant, totals.all_nonrelevant, totals.top_gain, totals.granted,
    least(if(tasks.judged_only, totals.judged_retrieved, totals.retrieved), tasks.cutoff) as retrieved
from {{ ref('rankpack', 'topic_totals') }} as totals
inner join {{ ref('rankpack', 'measure_tasks') }} as tasks
    on
        totals.scoring_id = tasks.scoring_id and totals.ordering = tasks.ordering
        and totals.comparison_no = tasks.comparison_no and totals.rel is not distinct from tasks.rel
