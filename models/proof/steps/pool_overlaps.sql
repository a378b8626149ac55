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
    comparisons.comparison_id, comparisons.pair_id, comparisons.listed_top, baseline.topic_id,
    comparisons.baseline_ranking_id, comparisons.treatment_ranking_id,
    baseline.pool_size as baseline_size,
    treatment.pool_size as treatment_size,
    baseline.set_digest as baseline_digest,
    treatment.set_digest as treatment_digest,
    coalesce(
        matched.adds or (matched.drops and comparisons.listed_top is null), baseline.set_digest != treatment.set_digest
    ) as sets_differ,
    coalesce(
        matched.moves or matched.adds or (matched.drops and comparisons.listed_top is null),
        baseline.order_digest != treatment.order_digest
    ) as orders_differ,
    matched.adds
from {{ ref('rankpack', 'study_comparisons') }} as comparisons
inner join {{ ref('rankpack', 'pool_digests') }} as baseline on comparisons.baseline_ranking_id = baseline.ranking_id
inner join {{ ref('rankpack', 'pool_digests') }} as treatment
    on comparisons.treatment_ranking_id = treatment.ranking_id and baseline.topic_id = treatment.topic_id
left join matched on comparisons.pair_id = matched.pair_id and baseline.topic_id = matched.topic_id
