-- One row per candidate that a run lists more than once in a scored topic.
{{ config(meta={'skip_without': 'odd_topics where may_repeat'}) }}

with suspects as (
    select run_id, topic_id from {{ ref('rankpack', 'odd_topics') }}
    where may_repeat and topic_id in (select topic_set.topic_id from {{ ref('rankpack', 'topic_set') }} as topic_set)
)

select runs.run_id, runs.topic_id, runs.candidate_id, count(*) as times
from {{ ref('rankpack', 'stg_runs') }} as runs
inner join suspects on runs.run_id = suspects.run_id and runs.topic_id = suspects.topic_id
group by runs.run_id, runs.topic_id, runs.candidate_id
having count(*) > 1
