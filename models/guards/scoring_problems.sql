-- One row per thing that keeps the ranking measures from being computed.
{% for table in scoring_tables() %}
    {{ 'union all' if not loop.first }}
    {{ row_problems(table) }}
{% endfor %}
union all
select
    'gains', 'topic_id ' || topic_id || ', candidate_id ' || candidate_id, 'gain is blank',
    'Give a number. Only a named version can withdraw a judgment with a blank.'
from {{ ref('rankpack', 'stg_gains') }}
where version = 'base' and gain is null
{% for model in ['run_problems', 'made_run_problems', 'measure_problems'] %}
    union all
    select input_table, row_key, cause, remedy from {{ ref('rankpack', model) }}
{% endfor %}
