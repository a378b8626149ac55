-- One row per detailed arm with a budget and topic with claims: the best coverage that there could
-- be, passages that reach it, and where the rest of the claim weight went. With no solver there are
-- no rows: a mean over the easy topics alone would mislead.
with contexts as (
    select contexts.*, arms.market_id
    from {{ ref('rankpack', 'packed_contexts') }} as contexts
    inner join {{ ref('rankpack', 'packing_arms') }} as arms on contexts.arm_id = arms.arm_id
    inner join {{ ref('rankpack', 'detailed_arms') }} as detailed on contexts.arm_id = detailed.arm_id
    where contexts.budget is not null and contexts.coverage is not null and {{ literal(has_solvers()) }}
),

solved as (
    {% if has_solvers() %}
        select * from {{ ref('rankpack', 'ceiling_solutions') }}
    {% else %}
        select '' as market_id, '' as topic_id, 0 as budget, {{ empty_list('string') }} as candidates, 0e0 as weight, 0e0 as high
    {% endif %}
),

-- Where a rule covered the whole pool, its cheapest such context stands for the best.
cheapest as (
    select reading_id, topic_id, min({{ record(cost='cost', arm_id='arm_id') }}) as context from contexts
    where rule != 'observed' and coverage = pool_coverage
    group by reading_id, topic_id
),

bounded as (
    select
        contexts.arm_id, contexts.topic_id, contexts.coverage, contexts.pool_coverage, contexts.branch, solved.candidates,
        coalesce(solved.weight, 0) / contexts.weight as low,
        least(coalesce(solved.high, 0) / contexts.weight, contexts.pool_coverage) as high,
        case
            when solved.weight < solved.high then 'unproven'
            when contexts.pool_coverage = 0 then 'reached_by_a_rule'
            when contexts.rule != 'observed' and (cheapest.context).cost <= contexts.budget then 'reached_by_a_rule'
            else 'solved'
        end as method,
        (cheapest.context).arm_id as reached_by,
        contexts.rule != 'observed' as is_fair
    from contexts
    left join solved
        on contexts.market_id = solved.market_id and contexts.topic_id = solved.topic_id and contexts.budget = solved.budget
    left join cheapest on contexts.reading_id = cheapest.reading_id and contexts.topic_id = cheapest.topic_id
),

-- A search that was cut short may have found less than the arm's own rule did.
best as (
    select
        *,
        if(is_fair, greatest(low, coverage), low) as best_coverage,
        case
            when method = 'reached_by_a_rule' and pool_coverage > 0 then reached_by
            when method = 'unproven' and is_fair and coverage > low then arm_id
        end as shown_id
    from bounded
),

shown as (
    select packed.arm_id, packed.topic_id, {{ collect('packed.candidate_id') }} as candidates
    from {{ ref('rankpack', 'packed_passages') }} as packed
    where exists (select 1 from best where best.shown_id = packed.arm_id and best.topic_id = packed.topic_id)
    group by packed.arm_id, packed.topic_id
)

select
    best.arm_id, best.topic_id, best.coverage, best.best_coverage,
    coalesce(shown.candidates, best.candidates, {{ empty_list('string') }}) as best_candidates,
    best.method,
    1 - best.pool_coverage as absent_from_pool,
    {{ difference('best.pool_coverage', 'best.best_coverage') }} as cannot_fit,
    {{ difference('best.best_coverage', 'best.coverage') }} as lost_by_rule,
    best.branch,
    greatest(best.high, best.best_coverage) as best_coverage_high
from best
left join shown on best.shown_id = shown.arm_id and best.topic_id = shown.topic_id
