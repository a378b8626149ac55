-- One row per significance test. The first one asked for decides gates; the paired t is always there.
with asked as (
    select regexp_extract_all(tests || ' t', '[^ ,]+', 0) as tests, resamples, seed from {{ ref('rankpack', 'stg_settings') }}
),

named as (
    select tests, resamples, seed, {{ explode('tests') }} as test from asked
)

select distinct test, array_position(tests, test) = 1 as decides, resamples, seed
from named
