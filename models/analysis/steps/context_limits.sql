-- One row per declared comparison and sentence on how an observed context weakens it.
{{ config(meta={'skip_without': 'inputs.contexts'}) }}

with arms as (
    select verdicts.declared_id, verdicts.branch, arms.arm_id, arms.declared_id as arm
    from {{ ref('rankpack', 'comparison_verdicts') }} as verdicts
    inner join {{ ref('rankpack', 'study_arms') }} as arms on arms.arm_id in (verdicts.baseline, verdicts.treatment)
    where verdicts.valid and verdicts.sweep is null and arms.rule = 'observed'
),

faults as (
    select arm_id, topic_id, 'goes over its budget' as fault from {{ ref('rankpack', 'packed_contexts') }}
    where cost > budget
    union all
    select arm_id, topic_id, 'packs from outside the pool' from {{ ref('rankpack', 'context_findings') }}
    where finding = 'outside_pool'
    union all
    select contexts.arm_id, contexts.topic_id, 'has no logged context, and so an empty one,'
    from {{ ref('rankpack', 'packed_contexts') }} as contexts
    where contexts.branch is null and contexts.rule = 'observed' and not exists (
        select 1 from {{ ref('rankpack', 'observed_passages') }} as logged
        where logged.arm_id = contexts.arm_id and logged.topic_id = contexts.topic_id
    )
),

found as (
    select arms.declared_id, arms.branch, arms.arm, faults.fault, count(distinct faults.topic_id) as topics
    from arms
    inner join faults on arms.arm_id = faults.arm_id
    group by arms.declared_id, arms.branch, arms.arm, faults.fault
),

-- What the declared arm does too is said once.
told as (
    select * from found
    qualify branch is null or topics != max(if(branch is null, topics, 0)) over (partition by declared_id, arm, fault)
)

select
    declared_id as comparison_id,
    coalesce('Under ' || branch || ', arm ', 'Arm ') || arm || ' ' || fault || ' in '
    || {{ counted('topics', 'topic') }} || '.' as sentence
from told
