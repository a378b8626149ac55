-- One row per candidate that a run lists more than once in a scored topic.
-- Sorting each topic's hashes clears nearly every topic at half the cost of grouping its ids.
with topics as (
    select run_id, topic_id, {{ collect('hash(candidate_id)') }} as hashes
    from {{ ref('rankpack', 'stg_runs') }}
    group by run_id, topic_id
),

suspects as (
    select run_id, topic_id from topics
    where
        {{ size(keep(series(size('hashes')), 'nth', item('hashes', 'nth') ~ ' = ' ~ item('hashes', 'nth + 1'))) }} > 0
        and topic_id in (select topic_set.topic_id from {{ ref('rankpack', 'topic_set') }} as topic_set)
)

select runs.run_id, runs.topic_id, runs.candidate_id, count(*) as times
from {{ ref('rankpack', 'stg_runs') }} as runs
inner join suspects on runs.run_id = suspects.run_id and runs.topic_id = suspects.topic_id
group by runs.run_id, runs.topic_id, runs.candidate_id
having count(*) > 1
