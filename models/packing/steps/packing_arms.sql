-- One row per arm that packs. An offer is a ranking with its costs, clusters, claims and embeddings:
-- an arm chooses from the offer `choice_id` and is scored on `offer_id`. Arms with one pack_id, the
-- first of their ids, pack alike, so a version that changes only gains packs nothing again.
-- Those with one market_id have the same passages and costs to make the best context from.
{% set settings = 'rule, budget, max_passages, min_score, max_similarity, mmr_lambda, score_scale, select_version' %}
with embedded as (
    select distinct version from {{ ref('rankpack', 'stg_embeddings') }}
),

arms as (
    select
        arms.arm_id, arms.declared_id, arms.branch, arms.ranking_id, arms.reading_id, arms.gains_version,
        arms.claims_version, arms.costs_version, arms.clusters_version, arms.rule, arms.budget, arms.max_passages,
        arms.min_score, arms.max_similarity, arms.select_version, rules.in_rank_order, runs.has_scores,
        coalesce(rules.reason, 'adds_nothing') as refused_as,
        coalesce(embedded.version, 'base') as embeddings_version,
        coalesce(arms.mmr_lambda, 5e-1) as mmr_lambda,
        coalesce(arms.score_scale, 'minmax') as score_scale,
        coalesce(arms.max_passages, 1000000000) as most,
        arms.min_score * if(runs.score_direction = 'asc', -1, 1) as min_merit,
        coalesce(rules.needs = 'embeddings', false) or arms.max_similarity is not null as by_vectors
    from {{ ref('rankpack', 'study_arms') }} as arms
    inner join {{ ref('rankpack', 'rule_cards') }} as rules on arms.rule = rules.rule
    inner join {{ ref('rankpack', 'study_runs') }} as runs on arms.run_id = runs.run_id
    left join embedded on arms.version = embedded.version
    where arms.packs
),

-- Offers that arms are scored on have odd ids, and those of a select_version even ones.
{% set offer = 'order by ranking_id, costs_version, clusters_version, embeddings_version' %}
numbered as (
    select
        *,
        2 * dense_rank() over ({{ offer }}, claims_version) - 1 as offer_id,
        2 * dense_rank() over ({{ offer }}, select_version nulls last) as own_id
    from arms
)

select
    *,
    if(select_version is null, offer_id, own_id) as choice_id,
    if(rule = 'observed', arm_id, min(arm_id) over (partition by offer_id, {{ settings }})) as pack_id,
    if(rule = 'observed', arm_id, min(arm_id) over (partition by offer_id, rule = 'observed')) as market_id
from numbered
