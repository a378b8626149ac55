-- One row per valid comparison, measure and test, with what the test reads. A geometric mean is
-- tested on the differences of logarithms. With one topic or no variance there is no standard error.
-- An audit is one more test, and decides in place of the others.
{{ config(meta={'skip_without': 'study_comparisons'}) }}

with scores as (
    select
        deltas.comparison_id, deltas.measure, deltas.topic_id, measures.summary,
        {% for side in ['baseline', 'treatment'] %}
            if(measures.summary = 'geometric', {{ floored_log('deltas.' ~ side) }}, deltas.{{ side }}) as {{ side }}
            {{- ',' if loop.first }}
        {% endfor %}
    from {{ ref('rankpack', 'topic_deltas') }} as deltas
    inner join {{ ref('rankpack', 'study_measures') }} as measures on deltas.measure = measures.measure
),

listed as (
    select
        comparison_id, measure, summary,
        count(*) as topics,
        {{ collect('cast(' ~ difference('treatment', 'baseline') ~ ' as double)') }} as differences
    from scores
    group by comparison_id, measure, summary
),

means as (
    select *, {{ total('differences') }} / topics as mean from listed
),

-- Tukey's test shuffles every arm of a family, so it needs their scores, not just the differences.
sides as (
    select comparison_id, measure, {{ collect(record(topic_id='topic_id', baseline='baseline', treatment='treatment')) }} as sides
    from scores
    where exists (select 1 from {{ ref('rankpack', 'study_tests') }} as tests where tests.test = 'tukey')
    group by comparison_id, measure
),

pairs as (
    select
        deltas.comparison_id, audited.version, deltas.measure,
        {{ record(topic_id='deltas.topic_id', baseline='baseline.value', treatment='treatment.value') }} as side,
        cast(deltas.delta as double) as by_base,
        cast({{ difference('treatment.value', 'baseline.value') }} as double) as by_audit
    from {{ ref('rankpack', 'topic_deltas') }} as deltas
    inner join {{ own_topics() }} as audited on deltas.topic_id = audited.topic_id and audited.role = 'audit'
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
    where deltas.branch is null
),

audit_means as (
    select
        comparison_id, version, measure,
        count(*) as audited,
        {{ collect('side') }} as sides,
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
    inner join audit_means as means
        on pairs.comparison_id = means.comparison_id and pairs.version = means.version and pairs.measure = means.measure
    group by means.comparison_id, means.version, means.measure, means.audited, means.by_base, means.by_audit
),

pulled as (
    select
        spreads.*, means.topics, means.mean as model_mean,
        if(means.summary = 'sum', means.topics, 1) as interval_scale,
        if(spreads.base_variance > 1e-18, least(1, greatest(0, spreads.covariance / spreads.base_variance)), 0) as pull
    from spreads
    inner join means on spreads.comparison_id = means.comparison_id and spreads.measure = means.measure
    where means.summary != 'geometric'
),

left_over as (
    select *, greatest(0, audit_variance - 2 * pull * covariance + pull * pull * base_variance) as residual from pulled
),

-- The prediction-powered estimate: the audit's mean delta, moved by `pull` times how far its topics
-- misstate the base labels' mean.
audits as (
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
)

select
    means.comparison_id, means.measure, tests.test, comparisons.branch, comparisons.family, comparisons.baseline,
    comparisons.treatment, means.topics, means.mean, tests.correction, tests.seed,
    tests.decides and audits.measure is null as decides,
    means.topics - 1 as freedom,
    {{ standard_error_of('means.differences', 'means.mean') }} as standard_error,
    case means.summary when 'mean' then 1 when 'sum' then means.topics end as interval_scale,
    -- Enough that the adjusted p can reach 0.005.
    greatest(tests.resamples, 200 * if(tests.correction = 'none', 1, comparisons.family_size)) as resamples,
    if(tests.test = 't', null, means.differences) as differences,
    if(tests.test = 'tukey', sides.sides, null) as sides,
    null as audit, null as model_delta
from means
inner join {{ ref('rankpack', 'study_comparisons') }} as comparisons on means.comparison_id = comparisons.comparison_id
cross join {{ ref('rankpack', 'study_tests') }} as tests
left join sides on means.comparison_id = sides.comparison_id and means.measure = sides.measure
left join audits
    on means.comparison_id = audits.comparison_id and means.measure = audits.measure and audits.decides
union all
select
    audits.comparison_id, audits.measure, 'audit ' || audits.version, null, comparisons.family, null, null, audits.audited,
    audits.mean, settings.correction, settings.seed, audits.decides, audits.audited - 2, audits.standard_error,
    audits.interval_scale, settings.resamples, null, audit_means.sides, audits.version, audits.model_delta
from audits
inner join audit_means
    on
        audits.comparison_id = audit_means.comparison_id and audits.version = audit_means.version
        and audits.measure = audit_means.measure
inner join {{ ref('rankpack', 'study_comparisons') }} as comparisons on audits.comparison_id = comparisons.comparison_id
cross join {{ ref('rankpack', 'stg_settings') }} as settings
