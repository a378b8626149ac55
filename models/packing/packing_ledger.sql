-- One row per detailed packing arm, topic and candidate in the pool or the context: whether it was
-- packed, and if not, why. It would be by far the largest table, so it is a view of result tables.
-- DuckDB 1.x cannot read a stored view that uses if().
{{ config(materialized='view', meta={'skip_without': none}) }}

with offered as (
    select
        contexts.arm_id, contexts.reading_id, contexts.branch, passages.*,
        {{ left_out_for('contexts', 'passages.rank') }} as reason
    from {{ ref('rankpack', 'packed_contexts') }} as contexts
    inner join {{ ref('rankpack', 'detailed_arms') }} as detailed on contexts.arm_id = detailed.arm_id
    inner join {{ ref('rankpack', 'pool_passages') }} as passages
        on contexts.offer_id = passages.offer_id and contexts.topic_id = passages.topic_id
),

origins as (
    select arm_id, topic_id, origin_cluster, min(rank) as rank, min_by(candidate_id, rank) as candidate_id
    from {{ ref('rankpack', 'packed_passages') }}
    where origin_cluster is not null
    group by arm_id, topic_id, origin_cluster
)

select
    offered.arm_id, offered.topic_id, offered.candidate_id, offered.rank,
    coalesce(packed.cost, offered.cost) as cost,
    gains.gain,
    coalesce(packed.kept_claims, offered.claims) as claims,
    offered.origin_cluster,
    packed.position is not null as selected,
    packed.position,
    packed.end_offset - packed.cost as start_offset,
    packed.end_offset,
    case when packed.position is null then offered.reason end as reason,
    case when origins.rank < offered.rank then origins.candidate_id end as redundant_with,
    packed.clip_start, packed.clip_end, offered.branch
from offered
left join {{ ref('rankpack', 'pool_gains') }} as gains
    on offered.reading_id = gains.reading_id and offered.topic_id = gains.topic_id and offered.rank = gains.rank
left join {{ ref('rankpack', 'packed_passages') }} as packed
    on offered.arm_id = packed.arm_id and offered.topic_id = packed.topic_id and offered.rank = packed.rank
left join origins
    on
        offered.arm_id = origins.arm_id and offered.topic_id = origins.topic_id
        and offered.origin_cluster = origins.origin_cluster
union all
select
    packed.arm_id, packed.topic_id, packed.candidate_id, packed.rank, packed.cost, packed.gain, packed.kept_claims,
    packed.origin_cluster, true, packed.position, packed.end_offset - packed.cost, packed.end_offset, null, null,
    packed.clip_start, packed.clip_end, arms.branch
from {{ ref('rankpack', 'packed_passages') }} as packed
inner join {{ ref('rankpack', 'study_arms') }} as arms on packed.arm_id = arms.arm_id
where packed.rank is null
