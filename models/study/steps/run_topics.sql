-- One row per run and topic that it lists: all that one pass over the runs can tell.
select
    run_id,
    topic_id,
    count(*) as listed,
    count(score) as scored,
    count(rank) as ranked,
    {{ distinct_at_least('candidate_id') }} < count(*) as may_repeat,
    min(score) < max(score) as scores_vary,
    coalesce(min_by(score, rank) < max_by(score, rank), false) as may_rise
from {{ ref('rankpack', 'stg_runs') }}
group by run_id, topic_id
