-- One row per declared base arm, named version that has gains, topic and ranking measure.
{{ config(materialized='view') }}

select arms.arm_id, versions.version, scores.topic_id, measures.measure, scores.value
from {{ ref('rankpack', 'task_scores') }} as scores
inner join {{ ref('rankpack', 'measure_tasks') }} as tasks on scores.task_id = tasks.task_id
inner join {{ ref('rankpack', 'stg_versions') }} as versions on tasks.labels_version = versions.version
inner join {{ ref('rankpack', 'study_arms') }} as arms on tasks.ranking_id = arms.ranking_id
inner join {{ ref('rankpack', 'ranking_measures') }} as measures on tasks.measure_no = measures.measure_no
where tasks.ordering = 'ranked' and versions.gains_version != 'base' and arms.version = 'base'
