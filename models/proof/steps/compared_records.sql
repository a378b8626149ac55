-- One row per records_id: the runs, versions and logged contexts that its two sides read.
select distinct
    records_id, pair_id, packs,
    {% for table in ['gains', 'claims', 'candidates', 'costs', 'clusters'] %}
        baseline_{{ table }}_version, treatment_{{ table }}_version,
    {% endfor %}
    baseline_run_id, treatment_run_id, baseline_log, treatment_log,
    branch is not null as is_branch
from {{ ref('rankpack', 'study_comparisons') }}
