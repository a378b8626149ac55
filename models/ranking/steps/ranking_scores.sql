-- One row per arm, topic and ranking measure.
{{ config(materialized='view') }}

select arms.arm_id, scores.topic_id, measures.measure, scores.value, measures.summary, arms.branch
from {{ ref('rankpack', 'task_scores') }} as scores
inner join {{ ref('rankpack', 'study_arms') }} as arms on scores.scoring_id = arms.scoring_id
inner join {{ ref('rankpack', 'ranking_measures') }} as measures on scores.measure_no = measures.measure_no
where scores.ordering = 'ranked'
