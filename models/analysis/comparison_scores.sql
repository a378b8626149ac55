-- One row per valid comparison and measure, over the topics that both arms have.
{{ config(meta={'skip_without': 'study_comparisons'}) }}

with totals as (
    select
        deltas.comparison_id, deltas.measure, deltas.evidence, deltas.branch,
        {{ compared_over_topics() }},
        min(if(
            deltas.outcome = 'regression',
            {{ record(loss='-abs(deltas.delta)', topic_id='deltas.topic_id', delta='deltas.delta') }},
            null
        )) as worst
    from {{ ref('rankpack', 'topic_deltas') }} as deltas
    inner join {{ ref('rankpack', 'study_measures') }} as measures on deltas.measure = measures.measure
    group by deltas.comparison_id, deltas.measure, deltas.evidence, deltas.branch, measures.summary
),

weighted as (
    select deltas.comparison_id, deltas.measure, {{ weighted_mean('deltas.delta', 'topics.weight') }} as weighted_delta
    from {{ ref('rankpack', 'topic_deltas') }} as deltas
    inner join {{ ref('rankpack', 'topic_set') }} as topics on deltas.topic_id = topics.topic_id
    inner join {{ ref('rankpack', 'study_measures') }} as measures on deltas.measure = measures.measure
    where topics.weight is not null and measures.summary = 'mean'
    group by deltas.comparison_id, deltas.measure
)

select
    comparison_id, measure, baseline, treatment,
    {{ difference('treatment', 'baseline') }} as delta,
    gains, unchanged, regressions, topics,
    worst.topic_id as worst_topic_id,
    worst.delta as worst_delta,
    evidence, branch, weighted_delta
from totals
left join weighted using (comparison_id, measure)
