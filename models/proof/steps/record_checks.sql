-- The rows of every check that compares records, side by side.
{{ config(materialized='view', meta={'skip_without': none}) }}

{% for model in ['check_content', 'check_gains', 'check_claims', 'check_costs', 'check_clusters'] %}
    {{ 'union all' if not loop.first }}
    select records_id, topic_id, check_name, status, candidate_id, field, baseline_value, treatment_value
    from {{ ref('rankpack', model) }}
{% endfor %}
