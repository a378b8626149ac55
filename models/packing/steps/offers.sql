-- One row per offer and scored topic: the pool as a list in rank order, as a rule sees it (null if it is
-- empty), and the topic's claims, with `weights` in order of claim number.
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
),

claims as (
    select
        version, topic_id,
        {{ collect(record(claim_no='claim_no', weight='weight', mandatory='mandatory')) }} as listed,
        {{ steady_sum('weight') }} as weight
    from {{ ref('rankpack', 'stg_claims') }}
    group by version, topic_id
)

select
    versions.offer_id, topics.topic_id, pools.passages, claims.weight,
    array_distinct(flatten({{ each('pools.passages', 'passage', 'passage.claim_nos') }})) as claim_nos,
    coalesce({{ each('claims.listed', 'claim', 'claim.weight') }}, {{ empty_list('double') }}) as weights,
    {{ each(keep('claims.listed', 'claim', 'claim.mandatory'), 'claim', 'claim.claim_no') }} as mandatory_nos
from versions
cross join {{ ref('rankpack', 'topic_set') }} as topics
left join pools on versions.offer_id = pools.offer_id and topics.topic_id = pools.topic_id
left join claims on versions.claims_version = claims.version and topics.topic_id = claims.topic_id
