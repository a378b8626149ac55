-- One row per packing arm, topic and context measure whose inputs the study has.
{{ config(materialized='view', meta={'skip_without': none}) }}

with clustered as (
    select distinct version from {{ ref('rankpack', 'stg_clusters') }}
),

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
            record(measure="'BestCoverage'", value='ceilings.best_coverage'),
        ) }} as scores
    from {{ ref('rankpack', 'packed_contexts') }} as contexts
    inner join {{ ref('rankpack', 'study_arms') }} as arms on contexts.arm_id = arms.arm_id
    left join clustered on arms.clusters_version = clustered.version
    left join {{ ref('rankpack', 'context_pairs') }} as pairs
        on contexts.arm_id = pairs.arm_id and contexts.topic_id = pairs.topic_id
    left join {{ ref('rankpack', 'coverage_ceilings') }} as ceilings
        on contexts.arm_id = ceilings.arm_id and contexts.topic_id = ceilings.topic_id
),

scores as (
    select arm_id, topic_id, branch, {{ explode('scores') }} as score from contexts
)

select arm_id, topic_id, score.measure, score.value, branch
from scores
where score.value is not null
