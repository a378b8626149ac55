-- One row per valid comparison, topic and candidate in the top k of either arm.
{{ config(meta={'skip_without': 'study_comparisons'}) }}

select
    comparisons.comparison_id, tops.topic_id, tops.candidate_id, tops.gain,
    tops.baseline_rank, tops.treatment_rank, comparisons.branch
from {{ ref('rankpack', 'top_matches') }} as tops
inner join {{ ref('rankpack', 'study_comparisons') }} as comparisons
    on
        tops.pair_id = comparisons.pair_id and tops.gains_version = comparisons.baseline_gains_version
        and tops.comparison_no = if(comparisons.branch is null and comparisons.sweep is null, comparisons.comparison_no, 0)
inner join {{ ref('rankpack', 'comparison_verdicts') }} as verdicts on comparisons.comparison_id = verdicts.comparison_id
where verdicts.valid
