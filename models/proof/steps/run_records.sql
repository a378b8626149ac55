-- One row per run, topic and candidate whose content_hash or gain the run recorded. Few runs do, so
-- these stay out of the sort that makes the pools.
select run_id, topic_id, candidate_id, max(content_hash) as content_hash, max(gain) as gain
from {{ ref('rankpack', 'stg_runs') }}
where content_hash is not null or gain is not null
group by run_id, topic_id, candidate_id
