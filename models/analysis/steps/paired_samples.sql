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
    if(tests.test = 'tukey', sides.sides, null) as sides
from means
inner join {{ ref('rankpack', 'study_comparisons') }} as comparisons on means.comparison_id = comparisons.comparison_id
cross join {{ ref('rankpack', 'study_tests') }} as tests
left join sides on means.comparison_id = sides.comparison_id and means.measure = sides.measure
left join {{ ref('rankpack', 'audit_samples') }} as audits
    on means.comparison_id = audits.comparison_id and means.measure = audits.measure and audits.decides
union all
select
    audits.comparison_id, audits.measure, 'audit ' || audits.version, null, comparisons.family, null, null, audits.audited,
    audits.mean, settings.correction, settings.seed, audits.decides, audits.audited - 2, audits.standard_error,
    audits.interval_scale, settings.resamples, null, null
from {{ ref('rankpack', 'audit_samples') }} as audits
inner join {{ ref('rankpack', 'study_comparisons') }} as comparisons on audits.comparison_id = comparisons.comparison_id
cross join {{ ref('rankpack', 'stg_settings') }} as settings
