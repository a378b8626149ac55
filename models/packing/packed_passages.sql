-- One row per detailed arm, topic and packed passage, with its span in the context, in units of cost.
with detailed as (
    select * from {{ ref('rankpack', 'packing_arms') }}
    where arm_id in (select detailed.arm_id from {{ ref('rankpack', 'detailed_arms') }} as detailed)
),

picked as (
    select
        pack_id, topic_id,
        {{ explode(each(series(size('picks')), 'place', record(position='place', rank=item('picks', 'place')))) }} as pick
    from {{ packs() }} as packs
    where {{ size('picks') }} > 0 and pack_id in (select detailed.pack_id from detailed)
),

{% set end_offset = 'cast(sum(cost) over (partition by %s, topic_id order by position rows unbounded preceding) as bigint)' %}
placed as (
    select *, {{ end_offset | format('pack_id') }} as end_offset
    from (
        select
            picked.pack_id, picked.topic_id, (picked.pick).position as position, passages.candidate_id, passages.rank,
            passages.cost, passages.origin_cluster, passages.claim_nos
        from picked
        inner join {{ ref('rankpack', 'packing_arms') }} as arms on picked.pack_id = arms.arm_id
        inner join {{ ref('rankpack', 'pool_passages') }} as passages
            on arms.offer_id = passages.offer_id and picked.topic_id = passages.topic_id and (picked.pick).rank = passages.rank
    ) as found
)

select
    detailed.arm_id, placed.topic_id, placed.candidate_id, placed.rank, placed.position, placed.cost, gains.gain,
    placed.origin_cluster, placed.claim_nos, null as kept_claims, null as clip_start, null as clip_end, placed.end_offset
from placed
inner join detailed on placed.pack_id = detailed.pack_id
left join {{ ref('rankpack', 'pool_gains') }} as gains
    on detailed.reading_id = gains.reading_id and placed.topic_id = gains.topic_id and placed.rank = gains.rank
union all
select
    arm_id, topic_id, candidate_id, rank, position, cost, gain, origin_cluster, claim_nos, claims, clip_start, clip_end,
    {{ end_offset | format('arm_id') }}
from {{ ref('rankpack', 'observed_passages') }}
where arm_id in (select detailed.arm_id from detailed)
