-- One row per declared arm with a first stage, and measure: a reranker's quality at that depth.
{{ config(meta={'skip_without': 'study_arms where first_stage is not null'}) }}

select
    arms.arm_id, scores.measure, arms.run_id, arms.first_stage, arms.depth, scores.value, scores.ci_low, scores.ci_high,
    runs.kind != 'pointwise' as inferred
from {{ ref('rankpack', 'study_arms') }} as arms
inner join {{ ref('rankpack', 'study_runs') }} as runs on arms.run_id = runs.run_id
inner join {{ ref('rankpack', 'arm_scores') }} as scores on arms.arm_id = scores.arm_id
where arms.first_stage is not null and arms.branch is null
