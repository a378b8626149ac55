-- One row per ranking and scored topic: its pool's size, and digests of it as a set and as a sequence.
-- They are sums of the engine's own hashes, so they compare only within one build.
with digests as (
    select
        ranking_id, topic_id,
        cast(sum({{ fingerprint('candidate_id') }}) as bigint) as set_digest,
        cast(sum({{ fingerprint(fingerprint('candidate_id') ~ ' + rank') }}) as bigint) as order_digest
    from {{ ref('rankpack', 'pools') }}
    group by ranking_id, topic_id
)

select
    sizes.ranking_id, sizes.topic_id, sizes.pool_size,
    coalesce(digests.set_digest, 0) as set_digest,
    coalesce(digests.order_digest, 0) as order_digest
from {{ ref('rankpack', 'pool_sizes') }} as sizes
left join digests on sizes.ranking_id = digests.ranking_id and sizes.topic_id = digests.topic_id
