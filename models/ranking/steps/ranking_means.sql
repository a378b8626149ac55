-- One row per arm and ranking measure, over its topics.
{{ config(materialized='view') }}

select arm_id, measure, {{ over_topics('value', 'summary') }} as value, count(*) as topics, branch
from {{ ref('rankpack', 'ranking_scores') }}
group by arm_id, measure, summary, branch
