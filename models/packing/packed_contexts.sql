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
    select arms.pack_id, offers.topic_id, null, null, null, 0, 0, 0, null, 0
    from {{ ref('rankpack', 'offers') }} as offers
    inner join arms on offers.offer_id = arms.offer_id
    where offers.passages is null and arms.arm_id = arms.pack_id and arms.rule != 'observed'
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

clustered as (
    select distinct version from {{ ref('rankpack', 'stg_clusters') }}
),

-- Passages with the same cluster and claims are counted together, so a long context lists no pairs.
packed as (
    select picked.pack_id, picked.topic_id, passages.origin_cluster, passages.claim_nos
    from (
        select pack_id, topic_id, {{ explode('picks') }} as rank from {{ packs() }} as packs
        where exists (select 1 from clustered)
    ) as picked
    inner join arms on picked.pack_id = arms.arm_id
    inner join {{ ref('rankpack', 'pool_passages') }} as passages
        on arms.offer_id = passages.offer_id and picked.topic_id = passages.topic_id and picked.rank = passages.rank
    union all
    select arm_id, topic_id, origin_cluster, claim_nos from {{ ref('rankpack', 'observed_passages') }}
),

kinds as (
    select pack_id, topic_id, origin_cluster, claim_nos, count(*) as passages from packed
    group by pack_id, topic_id, origin_cluster, claim_nos
),

claim_sets as (
    select
        pack_id, topic_id, claim_nos, cast(sum(passages) as bigint) as passages,
        row_number() over (partition by pack_id, topic_id order by claim_nos) as set_no
    from kinds
    where {{ size('claim_nos') }} > 0
    group by pack_id, topic_id, claim_nos
),

{% set shared = size('array_intersect(one.claim_nos, two.claim_nos)') %}
{% set pairs = 'one.passages * (two.passages - if(one.claim_nos = two.claim_nos, 1, 0))' %}
-- Each pair is counted from both ends. Those that share a claim corroborate, less those within a cluster.
met as (
    select
        one.pack_id, one.topic_id, 0 as redundant,
        if(one.set_no = two.set_no, one.passages * (one.passages - 1), 2 * one.passages * two.passages) as corroborating
    from claim_sets as one
    inner join claim_sets as two on one.pack_id = two.pack_id and one.topic_id = two.topic_id and one.set_no <= two.set_no
    where {{ share_any('one.claim_nos', 'two.claim_nos') }}
    union all
    select
        one.pack_id, one.topic_id,
        if({{ shared }} = least({{ size('one.claim_nos') }}, {{ size('two.claim_nos') }}), {{ pairs }}, 0),
        if({{ shared }} > 0, -{{ pairs }}, 0)
    from kinds as one
    inner join kinds as two
        on one.pack_id = two.pack_id and one.topic_id = two.topic_id and one.origin_cluster = two.origin_cluster
    where {{ pairs }} > 0
),

pairs as (
    select pack_id, topic_id, sum(redundant) / 2e0 as redundant, sum(corroborating) / 2e0 as corroborating
    from met
    group by pack_id, topic_id
    having sum(redundant) + sum(corroborating) > 0
),

pools as (
    select offer_id, topic_id, weight, weights, mandatory_nos, {{ claim_weight('claim_nos', 'weights') }} as pool_weight
    from {{ ref('rankpack', 'offers') }}
)

select
    arms.arm_id, filled.topic_id, arms.rule, arms.budget, filled.passages, filled.cost,
    {% set picked_gains = each('filled.picks', 'pick', 'coalesce(' ~ item('gains.by_rank', 'pick') ~ ', 0e0)') %}
    coalesce(filled.gain, {{ total('array_sort(' ~ picked_gains ~ ')') }}) as gain,
    filled.origins, pools.weight,
    {{ claim_weight('filled.covered', 'pools.weights') }} / nullif(pools.weight, 0) as coverage,
    pools.pool_weight / nullif(pools.weight, 0) as pool_coverage,
    if(
        {{ size('pools.mandatory_nos') }} > 0,
        {{ size(keep('pools.mandatory_nos', 'claim_no', 'not coalesce(array_contains(filled.covered, claim_no), false)')) }} = 0,
        null
    ) as adequate,
    filled.picks, filled.refusals, arms.refused_as, filled.last_offered,
    if(filled.passages >= arms.most, if(arms.in_rank_order, {{ largest('filled.picks') }}, 0), null) as last_counted,
    arms.offer_id, arms.reading_id, arms.branch,
    if(clustered.version is null, null, coalesce(pairs.redundant, 0e0)) as redundant_pairs,
    if(clustered.version is null or pools.weight is null, null, coalesce(pairs.corroborating, 0e0)) as corroborating_pairs
from filled
inner join arms on filled.pack_id = arms.pack_id
left join gains on arms.reading_id = gains.reading_id and filled.topic_id = gains.topic_id
inner join pools on arms.offer_id = pools.offer_id and filled.topic_id = pools.topic_id
left join clustered on arms.clusters_version = clustered.version
left join pairs on filled.pack_id = pairs.pack_id and filled.topic_id = pairs.topic_id
