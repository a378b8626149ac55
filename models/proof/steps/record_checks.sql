-- The rows of every check that compares records, side by side, for each records_id.
{{ config(materialized='view', meta={'skip_without': none}) }}

{% for check in ['content', 'gains', 'claims', 'costs', 'clusters'] %}
    {{ 'union all' if not loop.first }}
    select
        records.records_id, found.topic_id, found.check_name, found.status, found.candidate_id, found.field,
        found.baseline_value, found.treatment_value
    from {{ ref('rankpack', 'check_' ~ check) }} as found
    inner join {{ ref('rankpack', 'compared_records') }} as records on found.records_id = records.{{ check }}_id
{% endfor %}
