-- One row per task and topic with a pool: BEIR's share of the top k that no topic's judgments name.
with judged as (
    select distinct labels_version, candidate_id from {{ ref('rankpack', 'labels') }} where gain is not null
)

select tasks.task_id, pools.topic_id, count_if(judged.candidate_id is null) / coalesce(tasks.cutoff, count(*)) as value
from {{ ref('rankpack', 'measure_tasks') }} as tasks
inner join {{ ref('rankpack', 'pools') }} as pools
    on tasks.ranking_id = pools.ranking_id and pools.rank <= coalesce(tasks.cutoff, pools.rank)
left join judged on tasks.labels_version = judged.labels_version and pools.candidate_id = judged.candidate_id
where tasks.model = 'measure_hole'
group by tasks.task_id, tasks.cutoff, pools.topic_id
