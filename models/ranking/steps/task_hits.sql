-- One row per task, topic and labelled candidate within the measure's cutoff: what measures read.
{{ config(materialized='view') }}

with labels as (
    select scoring_id, 'ranked' as ordering, 0 as comparison_no, false as judged_only, topic_id, gain, claim_nos, rank
    from {{ ref('rankpack', 'labelled_ranks') }}
    union all
    select scoring_id, ordering, comparison_no, false, topic_id, gain, claim_nos, rank
    from {{ ref('rankpack', 'other_orderings') }}
    union all
    select scoring_id, ordering, comparison_no, true, topic_id, gain, claim_nos, rank from {{ ref('rankpack', 'judged_ranks') }}
)

select
    tasks.*, labels.topic_id, labels.gain, labels.claim_nos, labels.rank,
    {{ is_relevant('labels.gain', 'tasks.rel') }} as relevant
from labels
inner join {{ ref('rankpack', 'measure_tasks') }} as tasks
    on
        labels.scoring_id = tasks.scoring_id and labels.ordering = tasks.ordering
        and labels.comparison_no = tasks.comparison_no and labels.judged_only = tasks.judged_only
where tasks.cutoff is null or labels.rank <= tasks.cutoff
