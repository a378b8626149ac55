-- One row per arm, topic and measure.
-- A run that lists only its top n settles only the ranking measures that look no further.
with measured as (
    select arms.arm_id, arms.scoring_id, arms.branch, measures.measure, measures.measure_no
    from {{ ref('rankpack', 'study_arms') }} as arms
    inner join {{ ref('rankpack', 'study_runs') }} as runs on arms.run_id = runs.run_id
    cross join {{ ref('rankpack', 'ranking_measures') }} as measures
    where runs.listed_top is null or least(if(measures.judged_only, null, measures.cutoff), arms.depth) <= runs.listed_top
)

select measured.arm_id, scores.topic_id, measured.measure, scores.value, measured.branch
from {{ ref('rankpack', 'task_scores') }} as scores
inner join measured on scores.scoring_id = measured.scoring_id and scores.measure_no = measured.measure_no
where scores.ordering = 'ranked'
union all
select arm_id, topic_id, measure, value, branch from {{ ref('rankpack', 'context_scores') }}
