-- One row per valid declared comparison, audit and ranking measure but GMAP.
{{ config(meta={'skip_without': 'paired_samples where audit is not null'}) }}

select
    audits.comparison_id, audits.audit as version, audits.measure, audits.topics as audited, audits.model_delta,
    audits.mean * audits.interval_scale as delta,
    tests.ci_low, tests.ci_high
from {{ ref('rankpack', 'paired_samples') }} as audits
inner join {{ ref('rankpack', 'significance') }} as tests
    on audits.comparison_id = tests.comparison_id and audits.measure = tests.measure and audits.test = tests.test
where audits.audit is not null
