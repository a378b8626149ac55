-- One row per packing arm and topic, empty contexts too: what was taken, and what that amounts to.
-- A sweep has very many, so each is worked out from its own lists, and none is grouped or looked up.
with arms as (
    select * from {{ ref('rankpack', 'packing_arms') }}
),

taken as (
    select
        packs.*,
        {{ each('packs.picks', 'pick', item('offers.passages', 'pick')) }} as taken,
        if(arms.min_merit is null, null, {{ size(keep('offers.passages', 'passage', 'passage.score >= arms.min_merit')) }})
            as last_offered
    from {{ packs() }} as packs
    inner join arms on packs.pack_id = arms.arm_id
    inner join {{ ref('rankpack', 'offers') }} as offers on arms.offer_id = offers.offer_id and packs.topic_id = offers.topic_id
),

observed as (
    select
        arm_id, topic_id,
        count(*) as passages,
        cast(sum(cost) as bigint) as cost,
        count(distinct origin_cluster) + count(*) - count(origin_cluster) as origins,
        array_distinct(flatten({{ collect('claim_nos') }})) as covered,
        {{ steady_sum('greatest(gain, 0)') }} as gain
    from {{ ref('rankpack', 'observed_passages') }}
    group by arm_id, topic_id
),

unoffered as (
    select offered.offer_id, topics.topic_id
    from (select distinct offer_id from arms) as offered
    cross join {{ ref('rankpack', 'topic_set') }} as topics
    except
    select offer_id, topic_id from {{ ref('rankpack', 'offers') }}
),

filled as (
    select
        pack_id, topic_id, picks, refusals, last_offered,
        {{ size('picks') }} as passages,
        cast({{ total(each('taken', 'passage', 'passage.cost')) }} as bigint) as cost,
        {{ size('array_distinct(' ~ each('taken', 'passage', 'passage.origin') ~ ')') }} as origins,
        array_distinct(flatten({{ each('taken', 'passage', 'passage.claim_nos') }})) as covered,
        null as gain
    from taken
    union all
    select arms.pack_id, unoffered.topic_id, null, null, null, 0, 0, 0, null, 0
    from unoffered
    inner join arms on unoffered.offer_id = arms.offer_id
    where arms.arm_id = arms.pack_id and arms.rule != 'observed'
    union all
    select
        arms.pack_id, topics.topic_id, null, null, null, coalesce(observed.passages, 0), coalesce(observed.cost, 0),
        coalesce(observed.origins, 0), observed.covered, coalesce(observed.gain, 0)
    from arms
    cross join {{ ref('rankpack', 'topic_set') }} as topics
    left join observed on arms.arm_id = observed.arm_id and topics.topic_id = observed.topic_id
    where arms.rule = 'observed'
),

-- Each pool's positive gains as a list by rank, with zeros in the gaps between them.
gains as (
    select reading_id, topic_id, flatten({{ each(
        collect(record(rank='rank', gap='gap', gain='gain')), 'one',
        each(series('one.gap'), 'step', 'if(step = one.gap, one.gain, 0e0)')
    ) }}) as by_rank
    from (
        select *, rank - lag(rank, 1, 0) over (partition by reading_id, topic_id order by rank) as gap
        from {{ ref('rankpack', 'pool_gains') }}
        where gain > 0
    ) as spaced
    group by reading_id, topic_id
),

pools as (
    select offer_id, topic_id, {{ claim_weight('claim_nos', 'weights') }} as weight from {{ ref('rankpack', 'offers') }}
)

select
    arms.arm_id, filled.topic_id, arms.rule, arms.budget, filled.passages, filled.cost,
    {% set picked_gains = each('filled.picks', 'pick', 'coalesce(' ~ item('gains.by_rank', 'pick') ~ ', 0e0)') %}
    coalesce(filled.gain, {{ total('array_sort(' ~ picked_gains ~ ')') }}) as gain,
    filled.origins, claims.weight,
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
from filled
inner join arms on filled.pack_id = arms.pack_id
left join gains on arms.reading_id = gains.reading_id and filled.topic_id = gains.topic_id
left join pools on arms.offer_id = pools.offer_id and filled.topic_id = pools.topic_id
left join {{ ref('rankpack', 'topic_claims') }} as claims
    on arms.claims_version = claims.version and filled.topic_id = claims.topic_id
