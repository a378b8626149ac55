-- One row per valid comparison, topic and candidate in the top k of either arm. It grows with the
-- square of the systems compared, so it is a view of result tables.
{{ config(materialized='view') }}

with compared as (
    select
        verdicts.comparison_id, verdicts.branch,
        baseline.scoring_id as baseline_scoring_id,
        treatment.scoring_id as treatment_scoring_id
    from {{ ref('rankpack', 'comparison_verdicts') }} as verdicts
    inner join {{ ref('rankpack', 'study_arms') }} as baseline on verdicts.baseline = baseline.arm_id
    inner join {{ ref('rankpack', 'study_arms') }} as treatment on verdicts.treatment = treatment.arm_id
    where verdicts.valid
)

select comparison_id, topic_id, candidate_id, gain, baseline_rank, treatment_rank, branch
from {{ either_top('compared') }} as tops
