-- One row per comparison and topic: how its two pools differ as a set, a size and a sequence.
with differences as (
    select
        pair_id, topic_id,
        count(*) - count(treatment_rank) as only_baseline,
        count(*) - count(baseline_rank) as only_treatment,
        count(if(baseline_rank != treatment_rank, 1, null)) as moved
    from {{ ref('rankpack', 'pool_matches') }}
    group by pair_id, topic_id
)

select
    comparisons.comparison_id, comparisons.pair_id, comparisons.listed_top, baseline.topic_id,
    comparisons.baseline_ranking_id, comparisons.treatment_ranking_id,
    baseline.pool_size as baseline_size,
    treatment.pool_size as treatment_size,
    coalesce(differences.only_baseline, 0) as only_baseline,
    coalesce(differences.only_treatment, 0) as only_treatment,
    coalesce(differences.moved, 0) as moved
from {{ ref('rankpack', 'study_comparisons') }} as comparisons
inner join {{ ref('rankpack', 'pool_sizes') }} as baseline on comparisons.baseline_ranking_id = baseline.ranking_id
inner join {{ ref('rankpack', 'pool_sizes') }} as treatment
    on comparisons.treatment_ranking_id = treatment.ranking_id and baseline.topic_id = treatment.topic_id
left join differences on comparisons.pair_id = differences.pair_id and baseline.topic_id = differences.topic_id
