-- One row per run: how many topics were scored, scored as empty, or left out.
with judged as (
    select gains.topic_id, max(gains.gain) > 0 as has_relevant, count(topics.topic_id) > 0 as in_set
    from {{ ref('rankpack', 'stg_gains') }} as gains
    left join {{ ref('rankpack', 'topic_set') }} as topics on gains.topic_id = topics.topic_id
    where gains.version = 'base' and gains.gain is not null
    group by gains.topic_id
),

study as (
    select
        count(if(in_set, 1, null)) as topics,
        count(if(in_set and not has_relevant, 1, null)) as nothing_relevant,
        count(if(in_set, null, 1)) as judged_left_out
    from judged
),

runs as (
    select
        listed.run_id, count(*) as listed, count(topics.topic_id) as shared, min(listed.topic_id) as first_topic_id,
        count(if(listed.lists_own_id, topics.topic_id, null)) as with_own_id,
        count(case
            when listed.highest_first and listed.lowest_first then if(cards.tie_policy = 'rank', null, topics.topic_id)
            when not if(cards.score_sign < 0, listed.lowest_first, listed.highest_first) then topics.topic_id
        end) as against_rank
    from {{ ref('rankpack', 'run_topics') }} as listed
    inner join {{ ref('rankpack', 'study_runs') }} as cards on listed.run_id = cards.run_id
    left join {{ ref('rankpack', 'topic_set') }} as topics on listed.topic_id = topics.topic_id
    group by listed.run_id
)

select
    runs.run_id, study.topics,
    study.topics - runs.shared as missing_from_run,
    study.nothing_relevant,
    runs.listed - runs.shared as run_left_out,
    study.judged_left_out,
    runs.first_topic_id,
    runs.with_own_id,
    runs.against_rank
from runs
cross join study
