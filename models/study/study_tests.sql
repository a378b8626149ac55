-- One row per significance test. The first one asked for decides; the paired t is always there.
with asked as (
    select regexp_extract_all(tests || ' t', '[^ ,]+', 0) as tests, resamples, seed, correction
    from {{ ref('rankpack', 'stg_settings') }}
),

named as (
    select tests, resamples, seed, correction, {{ explode('tests') }} as test from asked
),

tests as {{ rows_of(['test', 'name', 'draws'], [
    ('t', 'the paired t test', false),
    ('randomization', 'the paired randomization test', true),
    ('bootstrap', 'the paired bootstrap test', true),
    ('wilcoxon', 'the Wilcoxon signed-rank test', false),
    ('tukey', 'the randomized, paired Tukey HSD test', true),
]) }}

select distinct
    named.test,
    array_position(named.tests, named.test) = 1 as decides,
    if(named.test = 'tukey', 'none', named.correction) as correction,
    if(tests.draws, named.resamples, null) as resamples,
    named.seed, tests.name,
    tests.name || case
        when named.test = 'tukey' then ''
        when named.correction = 'holm' then ' with the Holm correction'
        when named.correction = 'bh' then ' with the Benjamini-Hochberg correction'
        else ' with no correction for many comparisons'
    end as reading
from named
left join tests on named.test = tests.test
