-- One row per valid comparison, measure and test, with what the test reads. A geometric mean is
-- tested on the differences of logarithms. With one topic or no variance there is nothing to test.
{{ config(meta={'skip_without': 'study_comparisons'}) }}

with differences as (
    select
        deltas.comparison_id, deltas.measure, deltas.branch, measures.summary,
        if(
            measures.summary = 'geometric',
            {{ floored_log('deltas.treatment') }} - {{ floored_log('deltas.baseline') }},
            deltas.delta
        ) as value
    from {{ ref('rankpack', 'topic_deltas') }} as deltas
    inner join {{ ref('rankpack', 'study_measures') }} as measures on deltas.measure = measures.measure
),

means as (
    select comparison_id, measure, {{ steady_sum('value') }} / count(*) as mean
    from differences
    group by comparison_id, measure
),

samples as (
    select
        differences.comparison_id, differences.measure, differences.branch, differences.summary, means.mean,
        count(*) as topics,
        {{ standard_error('differences.value', 'means.mean') }} as standard_error,
        {{ collect('differences.value') }} as differences
    from differences
    inner join means on differences.comparison_id = means.comparison_id and differences.measure = means.measure
    group by differences.comparison_id, differences.measure, differences.branch, differences.summary, means.mean
)

select
    samples.comparison_id, samples.measure, samples.branch, samples.topics, samples.mean, samples.standard_error,
    tests.test, tests.decides, tests.resamples, tests.seed,
    case samples.summary when 'mean' then 1 when 'sum' then samples.topics end as interval_scale,
    if(tests.test = 't', null, samples.differences) as differences
from samples
cross join {{ ref('rankpack', 'study_tests') }} as tests
