-- One row per arm, topic and measure. A run that lists only its top n settles only the ranking measures
-- that look no further. A packing arm has the context measures whose inputs the study has, and
-- BestCoverage for all of its topics with claims, or for none.
with measured as (
    select arms.arm_id, arms.scoring_id, arms.branch, measures.measure, measures.measure_no
    from {{ ref('rankpack', 'study_arms') }} as arms
    inner join {{ ref('rankpack', 'study_runs') }} as runs on arms.run_id = runs.run_id
    cross join {{ ref('rankpack', 'ranking_measures') }} as measures
    where runs.listed_top is null or least(if(measures.judged_only, null, measures.cutoff), arms.depth) <= runs.listed_top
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
            record(measure="'Origins'", value='if(contexts.redundant_pairs is null, null, contexts.origins * 1e0)'),
            record(measure="'RedundantPairs'", value='contexts.redundant_pairs'),
            record(measure="'CorroboratingPairs'", value='contexts.corroborating_pairs'),
            record(measure="'PoolCoverage'", value='contexts.pool_coverage'),
            record(measure="'BestCoverage'", value='if(arms.budget is null or unproven.budget is not null, null, '
                   'coalesce(solved.weight, 0) / nullif(contexts.weight, 0))' if has_solvers() else 'cast(null as double)'),
        ) }} as scores
    from {{ ref('rankpack', 'packed_contexts') }} as contexts
    inner join {{ ref('rankpack', 'packing_arms') }} as arms on contexts.arm_id = arms.arm_id
    {% if has_solvers() %}
        left join unproven on arms.market_id = unproven.market_id and arms.budget = unproven.budget
        left join {{ ref('rankpack', 'ceiling_solutions') }} as solved
            on arms.market_id = solved.market_id and arms.budget = solved.budget and contexts.topic_id = solved.topic_id
    {% endif %}
),

context_scores as (
    select arm_id, topic_id, branch, {{ explode('scores') }} as score from contexts
)

select measured.arm_id, scores.topic_id, measured.measure, scores.value, measured.branch
from {{ ref('rankpack', 'task_scores') }} as scores
inner join measured on scores.scoring_id = measured.scoring_id and scores.measure_no = measured.measure_no
where scores.ordering = 'ranked'
union all
select arm_id, topic_id, (score).measure, (score).value, branch from context_scores
where (score).value is not null
