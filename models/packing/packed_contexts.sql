-- One row per packing arm and topic, empty contexts too: what was taken, and what that amounts to.
with arms as (
    select * from {{ ref('rankpack', 'packing_arms') }}
),

packs as {{ packs() }},

taken as (
    select
        packs.*,
        {{ each('packs.picks', 'pick', item('offers.passages', 'pick')) }} as taken,
        if(arms.min_merit is null, null, {{ size(keep('offers.passages', 'passage', 'passage.score >= arms.min_merit')) }})
            as last_offered
    from packs
    inner join arms on packs.pack_id = arms.arm_id
    inner join {{ ref('rankpack', 'offers') }} as offers on arms.offer_id = offers.offer_id and packs.topic_id = offers.topic_id
),

filled as (
    select
        pack_id, topic_id, picks, refusals, last_offered,
        {{ size('picks') }} as passages,
        cast({{ total(each('taken', 'passage', 'passage.cost')) }} as bigint) as cost,
        {{ size('array_distinct(' ~ each('taken', 'passage', 'passage.origin') ~ ')') }} as origins,
        array_distinct(flatten({{ each('taken', 'passage', 'passage.claim_nos') }})) as covered
    from taken
    union all
    select
        arm_id, topic_id, null, null, null, count(*), cast(sum(cost) as bigint),
        count(distinct origin_cluster) + count(*) - count(origin_cluster),
        array_distinct(flatten({{ collect('claim_nos') }}))
    from {{ ref('rankpack', 'observed_passages') }}
    group by arm_id, topic_id
),

gains as (
    select arms.arm_id, picked.topic_id, {{ steady_sum('gains.gain') }} as gain
    from (select pack_id, topic_id, {{ explode('picks') }} as rank from packs) as picked
    inner join arms on picked.pack_id = arms.pack_id
    inner join {{ ref('rankpack', 'pool_gains') }} as gains
        on arms.reading_id = gains.reading_id and picked.topic_id = gains.topic_id and picked.rank = gains.rank
    where gains.gain > 0
    group by arms.arm_id, picked.topic_id
    union all
    select arm_id, topic_id, {{ steady_sum('greatest(gain, 0)') }} from {{ ref('rankpack', 'observed_passages') }}
    group by arm_id, topic_id
),

pools as (
    select offer_id, topic_id, {{ claim_weight('claim_nos', 'weights') }} as weight from {{ ref('rankpack', 'offers') }}
)

select
    arms.arm_id, topics.topic_id, arms.rule, arms.budget,
    coalesce(filled.passages, 0) as passages,
    coalesce(filled.cost, 0) as cost,
    coalesce(gains.gain, 0) as gain,
    coalesce(filled.origins, 0) as origins,
    claims.weight,
    {{ claim_weight('filled.covered', 'claims.weights') }} / nullif(claims.weight, 0) as coverage,
    coalesce(pools.weight, 0) / nullif(claims.weight, 0) as pool_coverage,
    if(
        {{ size('claims.mandatory_nos') }} > 0,
        {{ size(keep('claims.mandatory_nos', 'claim_no', 'not coalesce(array_contains(filled.covered, claim_no), false)')) }} = 0,
        null
    ) as adequate,
    filled.picks, filled.refusals, arms.refused_as, filled.last_offered,
    if(filled.passages >= arms.most, if(arms.in_rank_order, {{ largest('filled.picks') }}, 0), null) as last_counted,
    arms.offer_id, arms.reading_id, arms.branch
from arms
cross join {{ ref('rankpack', 'topic_set') }} as topics
left join filled on arms.pack_id = filled.pack_id and topics.topic_id = filled.topic_id
left join gains on arms.arm_id = gains.arm_id and topics.topic_id = gains.topic_id
left join pools on arms.offer_id = pools.offer_id and topics.topic_id = pools.topic_id
left join {{ ref('rankpack', 'topic_claims') }} as claims
    on arms.claims_version = claims.version and topics.topic_id = claims.topic_id
