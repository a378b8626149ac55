-- One row per thing that keeps the ranking measures from being computed.
{{ row_problems('runs') }}
{% for model in ['setup_problems', 'run_problems', 'made_run_problems'] %}
    union all
    select input_table, row_key, cause, remedy from {{ ref('rankpack', model) }}
{% endfor %}
