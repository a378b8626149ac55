-- One row per valid comparison and measure, over the topics that both arms have.
{{ config(meta={'skip_without': 'study_comparisons'}) }}

with totals as (
    select
        deltas.comparison_id, deltas.measure, deltas.evidence, deltas.branch, measures.summary,
        {{ compared_over_topics() }},
        min(if(
            deltas.outcome = 'regression',
            {{ record(loss='0 - abs(deltas.delta)', topic_id='deltas.topic_id', delta='deltas.delta') }},
            null
        )) as worst
    from {{ ref('rankpack', 'topic_deltas') }} as deltas
    inner join {{ ref('rankpack', 'study_measures') }} as measures on deltas.measure = measures.measure
    group by deltas.comparison_id, deltas.measure, deltas.evidence, deltas.branch, measures.summary
),

scores as (
    select
        *,
        {{ summary_of('baseline_scores', 'summary') }} as baseline,
        {{ summary_of('treatment_scores', 'summary') }} as treatment,
        worst.topic_id as worst_topic_id,
        worst.delta as worst_delta
    from totals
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
    scores.comparison_id, scores.measure, scores.baseline, scores.treatment,
    {{ difference('scores.treatment', 'scores.baseline') }} as delta,
    scores.gains, scores.unchanged, scores.regressions, scores.topics, scores.worst_topic_id, scores.worst_delta,
    scores.evidence, scores.branch, weighted.weighted_delta
from scores
left join weighted on scores.comparison_id = weighted.comparison_id and scores.measure = weighted.measure
