-- One row per ranking (a run at a depth) and scored topic: its pool's size, and how it is ordered.
-- The `cut` run is the one whose top makes the pool: the first stage, or else the run itself.
-- `first_line` is given where the run lists the topic best first, so that a line tells a position.
{% set in_order = 'if(runs.score_sign < 0 and runs.has_scores, listed.ascends, listed.descends)' %}
with rankings as (
    select distinct ranking_id, run_id, first_stage, depth from {{ ref('rankpack', 'study_arms') }}
)

select
    {{ row_order() }} as pool_no,
    rankings.ranking_id, rankings.run_id, topics.topic_id, listed.ties, runs.score_sign,
    coalesce(listed.listed, 0) as listed,
    least(coalesce(listed.listed, 0), rankings.depth) as pool_size,
    rankings.first_stage is null and coalesce(listed.listed <= rankings.depth, true) as is_whole,
    if({{ in_order }}, listed.first_line, null) as first_line,
    coalesce({{ in_order }} and listed.ties * 4 < listed.listed, false) as by_position,
    runs.tie_policy = 'rank' as ties_by_rank,
    cut.run_id as cut_run_id,
    cut.score_sign as cut_sign,
    cut.tie_policy = 'rank' or settings.depth_cut = 'listed' as cuts_by_rank
from rankings
cross join {{ ref('rankpack', 'topic_set') }} as topics
cross join {{ ref('rankpack', 'stg_settings') }} as settings
inner join {{ ref('rankpack', 'study_runs') }} as runs on rankings.run_id = runs.run_id
inner join {{ ref('rankpack', 'study_runs') }} as cut on coalesce(rankings.first_stage, rankings.run_id) = cut.run_id
left join {{ ref('rankpack', 'run_topics') }} as listed on cut.run_id = listed.run_id and topics.topic_id = listed.topic_id
