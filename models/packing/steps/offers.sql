-- One row per offer and topic with a pool: the pool as a list in rank order, as a rule sees it.
-- A passage's `origin` is the best rank in its cluster, and it `brings_claim` if none above supports one of its claims.
with passages as (
    select offer_id, topic_id, rank, merit, cost, origin_cluster, claim_nos from {{ ref('rankpack', 'pool_passages') }}
),

scales as (
    select offer_id, topic_id, min(merit) as worst, max(merit) as best from passages group by offer_id, topic_id
),

origins as (
    select offer_id, topic_id, origin_cluster, min(rank) as rank from passages
    where origin_cluster is not null
    group by offer_id, topic_id, origin_cluster
),

claim_ranks as (
    select offer_id, topic_id, min(rank) as rank
    from (select offer_id, topic_id, rank, {{ explode('claim_nos') }} as claim_no from passages) as supports
    group by offer_id, topic_id, claim_no
),

firsts as (
    select distinct offer_id, topic_id, rank from claim_ranks
),

pools as (
    select
        passages.offer_id, passages.topic_id,
        {{ collect(record(
            rank='passages.rank', cost='passages.cost', score='passages.merit',
            scaled='coalesce((passages.merit - scales.worst) / nullif(scales.best - scales.worst, 0), 1)',
            origin='coalesce(origins.rank, passages.rank)', brings_claim='firsts.rank is not null',
            claim_nos='passages.claim_nos'
        )) }} as passages
    from passages
    inner join scales on passages.offer_id = scales.offer_id and passages.topic_id = scales.topic_id
    {% for name, key in {'origins': 'origin_cluster', 'firsts': 'rank'}.items() %}
        left join {{ name }}
            on
                passages.offer_id = {{ name }}.offer_id and passages.topic_id = {{ name }}.topic_id
                and passages.{{ key }} = {{ name }}.{{ key }}
    {% endfor %}
    group by passages.offer_id, passages.topic_id
),

versions as (
    select offer_id, claims_version from {{ ref('rankpack', 'packing_arms') }}
    union distinct
    select choice_id, coalesce(select_version, claims_version) from {{ ref('rankpack', 'packing_arms') }}
)

select
    pools.offer_id, pools.topic_id, pools.passages,
    array_distinct(flatten({{ each('pools.passages', 'passage', 'passage.claim_nos') }})) as claim_nos,
    coalesce(claims.weights, {{ empty_list('double') }}) as weights
from pools
inner join versions on pools.offer_id = versions.offer_id
left join {{ ref('rankpack', 'topic_claims') }} as claims
    on versions.claims_version = claims.version and pools.topic_id = claims.topic_id
