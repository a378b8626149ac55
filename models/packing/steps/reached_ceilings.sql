-- One row per budgeted arm and topic with claims. Where some rule already covered the whole pool
-- within this budget, `candidates` is that context and no search is needed; otherwise it is null.
with cheapest as (
    select
        reading_id, topic_id,
        min(cost) as cost,
        min_by(candidates, {{ record(cost='cost', arm_id='arm_id') }}) as candidates
    from {{ ref('rankpack', 'packed_contexts') }}
    where rule != 'observed' and coverage = pool_coverage
    group by reading_id, topic_id
)

select
    contexts.arm_id, contexts.reading_id, contexts.topic_id, contexts.rule, contexts.budget, contexts.pool_coverage,
    case
        when contexts.pool_coverage = 0 then {{ empty_list('string') }}
        when contexts.rule != 'observed' and cheapest.cost <= contexts.budget then cheapest.candidates
    end as candidates
from {{ ref('rankpack', 'packed_contexts') }} as contexts
left join cheapest on contexts.reading_id = cheapest.reading_id and contexts.topic_id = cheapest.topic_id
where contexts.budget is not null and contexts.pool_coverage is not null
