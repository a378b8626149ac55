-- One row per valid comparison, slice and measure. Topics with no slice are left out.
{{ config(meta={'skip_without': 'topic_set where slice is not null'}) }}

with totals as (
    select
        deltas.comparison_id, topics.slice, deltas.measure, deltas.evidence, deltas.branch,
        {{ compared_over_topics() }}
    from {{ ref('rankpack', 'topic_deltas') }} as deltas
    inner join {{ ref('rankpack', 'topic_set') }} as topics on deltas.topic_id = topics.topic_id
    inner join {{ ref('rankpack', 'study_measures') }} as measures on deltas.measure = measures.measure
    where topics.slice is not null
    group by deltas.comparison_id, topics.slice, deltas.measure, deltas.evidence, deltas.branch, measures.summary
)

select
    comparison_id, slice, measure, baseline, treatment,
    {{ difference('treatment', 'baseline') }} as delta,
    gains, unchanged, regressions, topics, evidence, branch
from totals
