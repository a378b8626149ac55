-- One row per ranking (a run at a depth) and scored topic, with how the run is to be ordered.
with rankings as (
    select distinct ranking_id, run_id, depth from {{ ref('rankpack', 'study_arms') }}
)

select
    rankings.ranking_id,
    rankings.run_id,
    topics.topic_id,
    coalesce(listed.listed, 0) as listed,
    least(coalesce(listed.listed, 0), rankings.depth) as pool_size,
    if(runs.score_direction = 'asc', -1e0, 1e0) as score_sign,
    runs.tie_policy = 'rank' as ties_by_rank,
    runs.tie_policy = 'rank' or settings.depth_cut = 'listed' as cuts_by_rank
from rankings
cross join {{ ref('rankpack', 'topic_set') }} as topics
cross join {{ ref('rankpack', 'stg_settings') }} as settings
inner join {{ ref('rankpack', 'study_runs') }} as runs on rankings.run_id = runs.run_id
left join {{ ref('rankpack', 'run_topics') }} as listed
    on rankings.run_id = listed.run_id and topics.topic_id = listed.topic_id
