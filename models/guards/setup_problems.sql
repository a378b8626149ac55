-- One row per thing in the judgments, measures, arms and settings that keeps any run from being scored.
{% for table in scoring_tables() if table != 'runs' %}
    {{ row_problems(table) }}
    union all
{% endfor %}
select
    'gains', 'topic_id ' || topic_id || ', candidate_id ' || candidate_id, 'gain is blank',
    'Give a number. Only a named version can withdraw a judgment with a blank.'
from {{ ref('rankpack', 'stg_gains') }}
where version = 'base' and gain is null
union all
select
    'gains', null, 'no topic has a base judgment, or none that topics lists',
    'Judge a topic, and spell its id alike everywhere.'
where not exists (select 1 from {{ ref('rankpack', 'topic_set') }})
union all
select 'arms', 'arm_id ' || arm_id, 'depth is 0', 'Give a depth from 1 up, or none.'
from {{ declared('arms') }} as arms
where depth = 0
union all
select input_table, row_key, cause, remedy from {{ ref('rankpack', 'measure_problems') }}
