-- One row per valid declared comparison, audit and ranking measure but GMAP.
{{ config(meta={'skip_without': 'audit_samples'}) }}

select
    audits.comparison_id, audits.version, audits.measure, audits.audited, audits.model_delta,
    audits.mean * audits.interval_scale as delta,
    tests.ci_low, tests.ci_high
from {{ ref('rankpack', 'audit_samples') }} as audits
inner join {{ ref('rankpack', 'significance') }} as tests
    on audits.comparison_id = tests.comparison_id and audits.measure = tests.measure and 'audit ' || audits.version = tests.test
