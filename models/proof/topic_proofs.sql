-- One row per declared comparison and topic: what each side holds, for the suites to compare.
-- Labels get a digest only where the sides read two versions of them.
with comparisons as (
    select
        verdicts.comparison_id, compared.pair_id,
        baseline.labels_version as baseline_version, treatment.labels_version as treatment_version
    from {{ ref('rankpack', 'comparison_verdicts') }} as verdicts
    inner join {{ ref('rankpack', 'study_comparisons') }} as compared on verdicts.comparison_id = compared.comparison_id
    inner join {{ ref('rankpack', 'study_arms') }} as baseline on verdicts.baseline = baseline.arm_id
    inner join {{ ref('rankpack', 'study_arms') }} as treatment on verdicts.treatment = treatment.arm_id
    where verdicts.branch is null
),

versions as (
    select versions.* from {{ ref('rankpack', 'stg_versions') }} as versions
    where exists (
        select 1 from comparisons
        where
            comparisons.baseline_version != comparisons.treatment_version
            and versions.version in (comparisons.baseline_version, comparisons.treatment_version)
    )
),

labels as (
    select versions.version, gains.topic_id, concat_ws(' ', 'gain', gains.candidate_id, {{ number_text('gains.gain') }}) as label
    from {{ ref('rankpack', 'stg_gains') }} as gains
    inner join versions on gains.version = versions.gains_version
    where gains.gain is not null
    union all
    select
        versions.version, claims.topic_id,
        concat_ws(' ', if(claims.mandatory, 'must', 'claim'), claims.claim_id, {{ number_text('claims.weight') }})
    from {{ ref('rankpack', 'stg_claims') }} as claims
    inner join versions on claims.version = versions.claims_version
    union all
    select versions.version, supports.topic_id, concat_ws(' ', 'support', supports.candidate_id, supports.claim_id)
    from {{ ref('rankpack', 'stg_supports') }} as supports
    inner join versions on supports.version = versions.claims_version
),

digests as (
    select version, topic_id, md5({{ join_text(collect('label'), '|') }}) as digest from labels group by version, topic_id
)

select
    comparisons.comparison_id, pools.topic_id, pools.baseline_size, pools.treatment_size,
    cast(pools.baseline_digest as bigint) as baseline_digest,
    cast(pools.treatment_digest as bigint) as treatment_digest,
    {% for side in ['baseline', 'treatment'] %}
        if(
            comparisons.baseline_version = comparisons.treatment_version,
            comparisons.baseline_version, coalesce({{ side }}.digest, 'none')
        ) as {{ side }}_labels{{ ',' if loop.first }}
    {% endfor %}
from comparisons
inner join {{ ref('rankpack', 'pool_digests') }} as pools on comparisons.pair_id = pools.pair_id
{% for side in ['baseline', 'treatment'] %}
    left join digests as {{ side }}
        on comparisons.{{ side }}_version = {{ side }}.version and pools.topic_id = {{ side }}.topic_id
{% endfor %}
