-- One row per arm, topic and packed passage, with its span in the context, in units of cost.
with picked as (
    select arm_id, reading_id, topic_id, (pack).picks as picks, {{ explode('(pack).picks') }} as rank
    from {{ ref('rankpack', 'packs') }}
),

placed as (
    select arm_id, reading_id, topic_id, rank, cast(array_position(picks, rank) as bigint) as position from picked
),

packed as (
    select
        placed.arm_id, placed.topic_id, passages.candidate_id, placed.rank, placed.position, passages.cost,
        passages.gain, passages.origin_cluster, passages.claim_nos, null as kept_claims, null as clip_start, null as clip_end
    from placed
    inner join {{ ref('rankpack', 'passages') }} as passages
        on
            placed.reading_id = passages.reading_id and placed.topic_id = passages.topic_id
            and placed.rank = passages.rank
    union all
    select arm_id, topic_id, candidate_id, rank, position, cost, gain, origin_cluster, claim_nos, claims, clip_start, clip_end
    from {{ ref('rankpack', 'observed_passages') }}
)

select
    arm_id, topic_id, candidate_id, rank, position, cost, gain, origin_cluster, claim_nos, kept_claims, clip_start, clip_end,
    cast(sum(cost) over (partition by arm_id, topic_id order by position rows unbounded preceding) as bigint) as end_offset
from packed
