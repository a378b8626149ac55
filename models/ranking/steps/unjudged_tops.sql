-- One row per declared comparison, topic and unjudged candidate in the top k of either arm. One that
-- an arm ranks better moves a `bound` of the range: `high` if that arm is the treatment, else `low`.
-- That bound's case grants it the top gain.
{{ config(meta={'skip_without': 'study_comparisons'}) }}

with declared as (
    select comparison_no, baseline_scoring_id, treatment_scoring_id from {{ ref('rankpack', 'study_comparisons') }}
    where branch is null and sweep is null
)

select
    comparison_no, baseline_scoring_id, topic_id, candidate_id, baseline_rank, treatment_rank,
    case
        when baseline_rank = treatment_rank then null
        when baseline_rank is null or treatment_rank < baseline_rank then 'high'
        else 'low'
    end as bound
from {{ either_top('declared') }} as tops
where gain is null
