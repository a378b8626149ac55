-- One row per packing arm and topic, empty contexts too. The weights are null in a topic with no claims.
with packed as (
    select
        arm_id, topic_id,
        cast(sum(cost) as bigint) as cost,
        {{ steady_sum('greatest(gain, 0)') }} as gain,
        count(distinct origin_cluster) + count(*) - count(origin_cluster) as origins,
        {{ collect('candidate_id') }} as candidates,
        array_distinct(flatten({{ collect('claim_nos') }})) as claim_nos
    from {{ ref('rankpack', 'packed_passages') }}
    group by arm_id, topic_id
),

contexts as (
    select
        arms.arm_id, arms.reading_id, arms.rule, arms.budget, arms.branch, topics.topic_id,
        claims.weight, claims.weights, claims.mandatory_nos,
        coalesce(packed.cost, 0) as cost,
        coalesce(packed.gain, 0) as gain,
        coalesce(packed.origins, 0) as origins,
        coalesce(packed.candidates, {{ empty_list('string') }}) as candidates,
        coalesce(packed.claim_nos, {{ empty_list('bigint') }}) as covered_nos,
        coalesce(offers.claim_nos, {{ empty_list('bigint') }}) as pool_nos
    from {{ ref('rankpack', 'study_arms') }} as arms
    cross join {{ ref('rankpack', 'topic_set') }} as topics
    left join packed on arms.arm_id = packed.arm_id and topics.topic_id = packed.topic_id
    left join {{ ref('rankpack', 'offers') }} as offers
        on arms.reading_id = offers.reading_id and topics.topic_id = offers.topic_id
    left join {{ ref('rankpack', 'topic_claims') }} as claims
        on arms.claims_version = claims.version and topics.topic_id = claims.topic_id
    where arms.packs
)

select
    arm_id, reading_id, rule, budget, branch, topic_id, cost, gain, origins, candidates, weight, weights,
    {{ claim_weight('covered_nos', 'weights') }} / nullif(weight, 0) as coverage,
    {{ claim_weight('pool_nos', 'weights') }} / nullif(weight, 0) as pool_coverage,
    if(
        {{ size('mandatory_nos') }} > 0,
        {{ size(keep('mandatory_nos', 'claim_no', 'not array_contains(covered_nos, claim_no)')) }} = 0,
        null
    ) as adequate
from contexts
