{#- The checks that compare records: each one's model in proof/steps/checks/, and the columns of
    study_comparisons that it reads. It runs once for all the comparisons that agree in those. -#}
{% macro record_checks() %}
{{ return({
    'hash': ('check_content', 'baseline_candidates_version, treatment_candidates_version, pair_id'),
    'gain': ('check_gains', 'baseline_gains_version, treatment_gains_version, if(runs_record and branch is null, pair_id, 0)'),
    'claims': ('check_claims', 'baseline_claims_version, treatment_claims_version'),
    'cost': ('check_costs', 'baseline_costs_version, treatment_costs_version, pair_id, packs, baseline_log, treatment_log'),
    'cluster': ('check_clusters', 'baseline_clusters_version, treatment_clusters_version, pair_id, packs'),
}) }}
{% endmacro %}


{#- Aggregate: the first of fail, not_observed, shared and pass that any row has. -#}
{% macro first_status(status) -%}
case
{%- for name in ['fail', 'not_observed', 'shared'] %}
    when bool_or({{ status }} = '{{ name }}') then '{{ name }}'
{%- endfor %}
    else 'pass'
end
{%- endmacro %}


{#- A check's detail columns, null unless the row fails, so that `distinct` folds the rest. -#}
{% macro failures_only(field) -%}
if(status = 'fail', candidate_id, null) as candidate_id,
if(status = 'fail', {{ field }}, null) as field,
if(status = 'fail', baseline_value, null) as baseline_value,
if(status = 'fail', treatment_value, null) as treatment_value
{%- endmacro %}


{#- Joins `matches` and `records` to a candidate's row in each side's version of `table`. -#}
{% macro join_both_sides(model, table) -%}
{%- for side in ['baseline', 'treatment'] %}
left join {{ model }} as {{ side }}
    on
        records.{{ side }}_{{ table }}_version = {{ side }}.version and matches.topic_id = {{ side }}.topic_id
        and matches.candidate_id = {{ side }}.candidate_id
{%- endfor %}
{%- endmacro %}
