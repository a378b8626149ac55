-- One row per valid comparison, topic and candidate in the top k of either arm.
{{ config(meta={'skip_without': 'study_comparisons'}) }}

select
    comparisons.comparison_id, matches.topic_id, matches.candidate_id, gains.gain,
    matches.baseline_rank, matches.treatment_rank, comparisons.branch
from {{ ref('rankpack', 'pool_matches') }} as matches
inner join {{ ref('rankpack', 'study_comparisons') }} as comparisons on matches.pair_id = comparisons.pair_id
inner join {{ ref('rankpack', 'comparison_verdicts') }} as verdicts
    on comparisons.comparison_id = verdicts.comparison_id
left join {{ ref('rankpack', 'stg_gains') }} as gains
    on
        comparisons.baseline_gains_version = gains.version and matches.topic_id = gains.topic_id
        and matches.candidate_id = gains.candidate_id
where verdicts.valid and least(matches.baseline_rank, matches.treatment_rank) <= {{ k() }}
