-- One row per point of a curve: detailed arms that differ only in budget form a series. A log does not
-- say which packer made it, so observed arms do so only if their ids are the same but for the budget.
with named as (
    select
        arms.*,
        {{ setting_of('arms') }} || if(
            arms.rule = 'observed', ' ' || replace(arms.declared_id, cast(arms.budget as string), '*'), ''
        ) as series
    from {{ ref('rankpack', 'study_arms') }} as arms
    inner join {{ ref('rankpack', 'detailed_arms') }} as detailed on arms.arm_id = detailed.arm_id
    where arms.packs and arms.budget is not null
),

arms as (
    select
        *,
        min(budget) over (partition by series, reading_id, branch) as least_budget,
        max(budget) over (partition by series, reading_id, branch) as most_budget
    from named
)

select
    arms.series, arms.run_id, arms.depth, arms.version, arms.rule, arms.budget, arms.arm_id,
    scores.measure, scores.value, scores.topics, arms.branch
from arms
inner join {{ ref('rankpack', 'arm_scores') }} as scores on arms.arm_id = scores.arm_id
inner join {{ ref('rankpack', 'study_measures') }} as measures on scores.measure = measures.measure
where measures.kind = 'context' and arms.least_budget < arms.most_budget
