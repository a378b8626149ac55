-- One row per pack and topic whose context holds a redundant or a corroborating pair of passages.
-- Passages with the same cluster and claims are counted together, so a long context lists no pairs.
{{ config(meta={'skip_without': 'stg_clusters'}) }}

with packed as (
    select picked.pack_id, picked.topic_id, passages.origin_cluster, passages.claim_nos
    from (select pack_id, topic_id, {{ explode('picks') }} as rank from {{ packs() }} as packs) as picked
    inner join {{ ref('rankpack', 'packing_arms') }} as arms on picked.pack_id = arms.arm_id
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
)

select pack_id, topic_id, sum(redundant) / 2e0 as redundant, sum(corroborating) / 2e0 as corroborating
from met
group by pack_id, topic_id
having sum(redundant) + sum(corroborating) > 0
