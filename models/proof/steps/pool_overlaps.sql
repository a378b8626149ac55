-- One row per comparison and topic: its two pools' sizes and digests, and whether they differ as sets
-- and as sequences. A treatment that lists only its top n may lack candidates, but not add any.
with matched as (
    select
        pair_id, topic_id,
        count(*) > count(treatment_rank) as drops,
        count(*) > count(baseline_rank) as adds,
        coalesce(bool_or(baseline_rank != treatment_rank), false) as moves
    from {{ ref('rankpack', 'pool_matches') }}
    group by pair_id, topic_id
)

select
    comparisons.comparison_id, comparisons.listed_top, pools.pair_id, pools.topic_id,
    pools.baseline_ranking_id, pools.treatment_ranking_id, pools.baseline_size, pools.treatment_size,
    pools.baseline_digest, pools.treatment_digest,
    coalesce(
        matched.adds or (matched.drops and comparisons.listed_top is null), pools.baseline_digest != pools.treatment_digest
    ) as sets_differ,
    coalesce(matched.moves or matched.adds or (matched.drops and comparisons.listed_top is null), pools.orders_differ)
        as orders_differ,
    matched.adds
from {{ ref('rankpack', 'study_comparisons') }} as comparisons
inner join {{ ref('rankpack', 'pool_digests') }} as pools on comparisons.pair_id = pools.pair_id
left join matched on pools.pair_id = matched.pair_id and pools.topic_id = matched.topic_id
