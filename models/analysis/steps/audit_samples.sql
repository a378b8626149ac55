-- One row per valid declared comparison, audit and ranking measure: the prediction-powered estimate.
-- The audit's mean delta is moved by `pull` times how far its topics misstate the base labels' mean.
{{ config(meta={'skip_without': "inputs.label_cards where lower(role) = 'audit'"}) }}

-- A topic with a blank on the audit's sheet is not finished, and would score its blanks as worthless.
with audited as (
    select gains.version, gains.topic_id
    from {{ ref('rankpack', 'stg_gains') }} as gains
    inner join {{ declared('label_cards') }} as cards on gains.given_in = cards.version
    where cards.role = 'audit'
    group by gains.version, gains.topic_id
    having count(gains.gain) = count(*)
),

pairs as (
    select
        deltas.comparison_id, audited.version, deltas.measure,
        cast(deltas.delta as double) as by_base,
        cast({{ difference('treatment.value', 'baseline.value') }} as double) as by_audit
    from {{ ref('rankpack', 'topic_deltas') }} as deltas
    inner join audited on deltas.topic_id = audited.topic_id
    inner join {{ ref('rankpack', 'study_comparisons') }} as comparisons on deltas.comparison_id = comparisons.comparison_id
    inner join {{ ref('rankpack', 'ranking_measures') }} as measures on deltas.measure = measures.measure
    {% for side in ['baseline', 'treatment'] %}
        inner join {{ ref('rankpack', 'study_arms') }} as {{ side }}_arm on comparisons.{{ side }} = {{ side }}_arm.arm_id
        inner join {{ ref('rankpack', 'task_scores') }} as {{ side }}
            on
                {{ side }}_arm.ranking_id = {{ side }}.ranking_id and audited.version = {{ side }}.labels_version
                and deltas.topic_id = {{ side }}.topic_id and measures.measure_no = {{ side }}.measure_no
                and {{ side }}.ordering = 'ranked' and {{ side }}_arm.version = 'base'
    {% endfor %}
    where deltas.branch is null and audited.version != 'base'
),

means as (
    select
        comparison_id, version, measure,
        count(*) as audited,
        {{ steady_sum('by_base') }} / count(*) as by_base,
        {{ steady_sum('by_audit') }} / count(*) as by_audit
    from pairs
    group by comparison_id, version, measure
    having count(*) > 2
),

spreads as (
    select
        means.comparison_id, means.version, means.measure, means.audited, means.by_base, means.by_audit,
        {% for name, (one, two) in {
            'base_variance': ('by_base', 'by_base'), 'audit_variance': ('by_audit', 'by_audit'), 'covariance': ('by_base', 'by_audit')
        }.items() %}
            {{ steady_sum('(pairs.{0} - means.{0}) * (pairs.{1} - means.{1})'.format(one, two)) }} / (means.audited - 1)
                as {{ name }}{{ ',' if not loop.last }}
        {% endfor %}
    from pairs
    inner join means
        on pairs.comparison_id = means.comparison_id and pairs.version = means.version and pairs.measure = means.measure
    group by means.comparison_id, means.version, means.measure, means.audited, means.by_base, means.by_audit
),

everywhere as (
    select comparison_id, measure, count(*) as topics, {{ steady_sum('delta') }} / count(*) as by_base
    from {{ ref('rankpack', 'topic_deltas') }}
    where branch is null
    group by comparison_id, measure
),

pulled as (
    select
        spreads.*, scores.topics, scores.by_base as model_mean,
        if(measures.summary = 'sum', scores.topics, 1) as interval_scale,
        if(spreads.base_variance > 1e-18, least(1, greatest(0, spreads.covariance / spreads.base_variance)), 0) as pull
    from spreads
    inner join everywhere as scores on spreads.comparison_id = scores.comparison_id and spreads.measure = scores.measure
    inner join {{ ref('rankpack', 'ranking_measures') }} as measures on spreads.measure = measures.measure
    where measures.summary != 'geometric'
),

left_over as (
    select *, greatest(0, audit_variance - 2 * pull * covariance + pull * pull * base_variance) as residual from pulled
)

select
    comparison_id, version, measure, audited, interval_scale,
    model_mean * interval_scale as model_delta,
    cast({{ difference('by_audit + pull * (model_mean - by_base)', 0) }} as double) as mean,
    if(
        audit_variance > 1e-18, sqrt(residual / audited + greatest(audit_variance - residual, 0) / topics), null
    ) as standard_error,
    -- Of several audits, the largest decides.
    row_number() over (partition by comparison_id, measure order by audited desc, version asc) = 1 as decides
from left_over
