-- One row per packing arm, topic and context measure whose inputs the study has. An arm has
-- BestCoverage for all of its topics with claims, or for none.
{{ config(materialized='view', meta={'skip_without': none}) }}

with clustered as (
    select distinct version from {{ ref('rankpack', 'stg_clusters') }}
),

{% if has_solvers() %}
    unproven as (
        select distinct market_id, budget from {{ ref('rankpack', 'ceiling_solutions') }} where weight < high
    ),
{% endif %}

contexts as (
    select
        contexts.arm_id, contexts.topic_id, contexts.branch,
        {{ list_of(
            record(measure="'Cost'", value='cast(contexts.cost as double)'),
            record(measure="'PackedGain'", value='contexts.gain'),
            record(measure="'Coverage'", value='contexts.coverage'),
            record(measure="'Adequate'", value='cast(contexts.adequate as double)'),
            record(measure="'Origins'", value='if(clustered.version is null, null, contexts.origins * 1e0)'),
            record(measure="'RedundantPairs'", value='if(clustered.version is null, null, coalesce(pairs.redundant, 0e0))'),
            record(measure="'CorroboratingPairs'",
                   value='if(clustered.version is null or contexts.weight is null, null, coalesce(pairs.corroborating, 0e0))'),
            record(measure="'PoolCoverage'", value='contexts.pool_coverage'),
            record(measure="'BestCoverage'", value='if(arms.budget is null or unproven.budget is not null, null, '
                   'coalesce(solved.weight, 0) / nullif(contexts.weight, 0))' if has_solvers() else 'cast(null as double)'),
        ) }} as scores
    from {{ ref('rankpack', 'packed_contexts') }} as contexts
    inner join {{ ref('rankpack', 'packing_arms') }} as arms on contexts.arm_id = arms.arm_id
    left join clustered on arms.clusters_version = clustered.version
    left join {{ ref('rankpack', 'context_pairs') }} as pairs
        on arms.pack_id = pairs.pack_id and contexts.topic_id = pairs.topic_id
    {% if has_solvers() %}
        left join unproven on arms.market_id = unproven.market_id and arms.budget = unproven.budget
        left join {{ ref('rankpack', 'ceiling_solutions') }} as solved
            on arms.market_id = solved.market_id and arms.budget = solved.budget and contexts.topic_id = solved.topic_id
    {% endif %}
),

scores as (
    select arm_id, topic_id, branch, {{ explode('scores') }} as score from contexts
)

select arm_id, topic_id, score.measure, score.value, branch
from scores
where score.value is not null
