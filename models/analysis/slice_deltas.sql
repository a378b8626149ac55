-- One row per valid comparison, dimension, slice and measure. Topics with no slice are left out.
{{ config(meta={'skip_without': '(select 1 from inputs.slices union all select 1 from inputs.topics where slice is not null)'}) }}

with totals as (
    select
        deltas.comparison_id, slices.dimension, slices.slice, deltas.measure, deltas.evidence, deltas.branch, measures.summary,
        {{ compared_over_topics() }},
        {{ collect('deltas.delta') }} as deltas
    from {{ ref('rankpack', 'topic_deltas') }} as deltas
    inner join {{ topic_slices() }} as slices on deltas.topic_id = slices.topic_id
    inner join {{ ref('rankpack', 'study_measures') }} as measures on deltas.measure = measures.measure
    group by
        deltas.comparison_id, slices.dimension, slices.slice, deltas.measure, deltas.evidence, deltas.branch, measures.summary
),

means as (
    select
        *,
        {{ summary_of('baseline_scores', 'summary') }} as baseline,
        {{ summary_of('treatment_scores', 'summary') }} as treatment,
        {{ total('deltas') }} / topics as mean
    from totals
),

margins as (
    select
        *,
        {{ difference('treatment', 'baseline') }} as delta,
        {{ t_quantile('means.topics - 1') }} * {{ standard_error_of('deltas', 'mean') }}
        * case summary when 'mean' then 1 when 'sum' then topics end as margin
    from means
)

select
    comparison_id, slice, measure, baseline, treatment, delta, gains, unchanged, regressions, topics, evidence, branch,
    dimension,
    delta - margin as ci_low,
    delta + margin as ci_high
from margins
