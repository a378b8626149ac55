-- One row per compared pair of rankings and scored topic: each pool's size, and digests of it as a set
-- and as a sequence. They are sums of the engine's own hashes, so they compare only within one build.
-- They are not enough where the candidates have records to compare, or a design forbids how the pools differ.
with digests as (
    select
        ranking_id, topic_id,
        cast(sum({{ fingerprint('candidate_id') }}) as bigint) as set_digest,
        cast(sum({{ fingerprint(fingerprint('candidate_id') ~ ' + rank') }}) as bigint) as order_digest
    from {{ ref('rankpack', 'pools') }}
    group by ranking_id, topic_id
),

pools as (
    select
        sizes.ranking_id, sizes.topic_id, sizes.pool_size,
        coalesce(digests.set_digest, 0) as set_digest,
        coalesce(digests.order_digest, 0) as order_digest
    from {{ ref('rankpack', 'pool_sizes') }} as sizes
    left join digests on sizes.ranking_id = digests.ranking_id and sizes.topic_id = digests.topic_id
),

pairs as (
    select
        pair_id, baseline_ranking_id, treatment_ranking_id,
        bool_or(packs or listed_top is not null or runs_record)
        or exists (select 1 from {{ ref('rankpack', 'stg_candidates') }}) as has_records,
        bool_or(design != 'system') as holds_set,
        bool_or(design in ('packing', 'budget')) as holds_order
    from {{ ref('rankpack', 'study_comparisons') }}
    group by pair_id, baseline_ranking_id, treatment_ranking_id
)

select
    pairs.pair_id, baseline.topic_id,
    baseline.pool_size as baseline_size,
    treatment.pool_size as treatment_size,
    baseline.set_digest as baseline_digest,
    treatment.set_digest as treatment_digest,
    baseline.order_digest != treatment.order_digest as orders_differ,
    pairs.has_records or (pairs.holds_set and baseline.set_digest != treatment.set_digest)
    or (pairs.holds_order and baseline.order_digest != treatment.order_digest) as needs_rows
from pairs
inner join pools as baseline on pairs.baseline_ranking_id = baseline.ranking_id
inner join pools as treatment on pairs.treatment_ranking_id = treatment.ranking_id and baseline.topic_id = treatment.topic_id
