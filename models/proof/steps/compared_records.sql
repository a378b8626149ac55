-- One row per records_id: the runs, versions and logged contexts that its two sides read. A check
-- runs once for all that read the same of its inputs, and `<check>_id` names the first of those.
with records as (
    select distinct
        records_id, pair_id, packs,
        {% for table in ['gains', 'claims', 'candidates', 'costs', 'clusters'] %}
            baseline_{{ table }}_version, treatment_{{ table }}_version,
        {% endfor %}
        baseline_run_id, treatment_run_id, baseline_log, treatment_log,
        branch is not null as is_branch
    from {{ ref('rankpack', 'study_comparisons') }}
),

recorded as (
    select count(gain) > 0 as has_gains from {{ ref('rankpack', 'run_records') }}
)

select
    records.*,
    {% for check, (table, more) in {
        'content': ('candidates', 'records.pair_id'),
        'gains': ('gains', 'if(recorded.has_gains and not records.is_branch, records.pair_id, 0)'),
        'claims': ('claims', none),
        'costs': ('costs', 'records.pair_id, records.packs, records.baseline_log, records.treatment_log'),
        'clusters': ('clusters', 'records.pair_id, records.packs'),
    }.items() %}
        min(records.records_id) over (
            partition by records.baseline_{{ table }}_version, records.treatment_{{ table }}_version{{ ', ' ~ more if more }}
        ) as {{ check }}_id{{ ',' if not loop.last }}
    {% endfor %}
from records
cross join recorded
