-- One row per offer (a ranking with its costs, clusters and claims), topic and pool candidate.
with offers as (
    select distinct
        offer_id, ranking_id, has_scores, costs_version, clusters_version, claims_version,
        cast(null as string) as select_version
    from {{ ref('rankpack', 'packing_arms') }}
    union all
    select distinct choice_id, ranking_id, has_scores, costs_version, clusters_version, null, select_version
    from {{ ref('rankpack', 'packing_arms') }}
    where select_version is not null
),

supporting as (
    select labels_version as version, topic_id, candidate_id, claims, claim_nos from {{ ref('rankpack', 'labels') }}
    where claim_nos is not null and labels_version in (select offers.claims_version from offers)
),

-- A select_version stands alone: none of the base rows that it would otherwise see are read.
own as (
    select
        supports.version, supports.topic_id, supports.candidate_id,
        {{ collect('claims.claim_id') }} as claims,
        {{ collect('claims.claim_no') }} as claim_nos
    from {{ ref('rankpack', 'stg_supports') }} as supports
    inner join {{ ref('rankpack', 'stg_claims') }} as claims
        on supports.version = claims.version and supports.topic_id = claims.topic_id and supports.claim_id = claims.claim_id
    where
        supports.given_in = supports.version and claims.given_in = claims.version
        and supports.version in (select offers.select_version from offers)
    group by supports.version, supports.topic_id, supports.candidate_id
)

select
    offers.offer_id, pools.topic_id, pools.candidate_id, pools.rank,
    if(offers.has_scores, pools.merit, -pools.rank) as merit,
    costs.cost, costs.unit, clusters.origin_cluster,
    coalesce(claims.claims, own.claims, {{ empty_list('string') }}) as claims,
    coalesce(claims.claim_nos, own.claim_nos, {{ empty_list('bigint') }}) as claim_nos
from {{ ref('rankpack', 'pools') }} as pools
inner join offers on pools.ranking_id = offers.ranking_id
{% for name, (model, version) in {
    'costs': (ref('rankpack', 'stg_costs'), 'costs_version'),
    'clusters': (ref('rankpack', 'stg_clusters'), 'clusters_version'),
    'claims': ('supporting', 'claims_version'),
    'own': ('own', 'select_version'),
}.items() %}
    left join {{ model }} as {{ name }}
        on
            offers.{{ version }} = {{ name }}.version and pools.topic_id = {{ name }}.topic_id
            and pools.candidate_id = {{ name }}.candidate_id
{% endfor %}
