-- One row per task, topic and labelled candidate within the measure's cutoff: what measures read.
{{ config(materialized='view') }}

with hits as (
    select
        tasks.*, labels.topic_id, labels.gain, labels.claim_nos,
        if(tasks.judged_only, labels.judged_rank, labels.rank) as rank,
        {{ is_relevant('labels.gain', 'tasks.rel') }} as relevant
    from {{ ref('rankpack', 'ordered_labels') }} as labels
    inner join {{ ref('rankpack', 'measure_tasks') }} as tasks
        on labels.scoring_id = tasks.scoring_id and labels.ordering = tasks.ordering and labels.comparison_no = tasks.comparison_no
    where not tasks.judged_only or labels.gain >= 0
)

select * from hits
where cutoff is null or rank <= cutoff
