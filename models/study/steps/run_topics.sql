-- One row per run and topic that it lists. A topic `descends` if it fills consecutive lines and its
-- score (or else its rank) never improves down them.
with topics as (
    select
        run_id, topic_id,
        count(*) as listed,
        count(score) as scored,
        count(rank) as ranked,
        bool_or(candidate_id = topic_id) as lists_own_id,
        min(line) as first_line,
        max(line) - min(line) + 1 = count(*) as is_together,
        min(score) < max(score) as scores_vary,
        coalesce(min_by(score, rank) < max_by(score, rank), false) as may_rise
    from {{ ref('rankpack', 'all_runs') }}
    group by run_id, topic_id
),

-- To look at the line above takes one thread, so only the lines that do not fall go any further.
steps as (
    select
        run_id, topic_id,
        count(if(worth = worth_above, 1, null)) as ties,
        max(if(worth = worth_above, null, line)) as last_break,
        count(worth >= worth_above) as climbs,
        min(if(worth >= worth_above, line, null)) as first_climb
    from {{ ref('rankpack', 'run_lines') }}
    where not coalesce(worth < worth_above, false)
    group by run_id, topic_id
)

select
    topics.run_id, topics.topic_id, topics.listed, topics.scored, topics.ranked, topics.first_line,
    coalesce(topics.is_together and coalesce(steps.last_break = topics.first_line, true), false) as descends,
    coalesce(
        topics.is_together and coalesce(steps.climbs, 0) + if(steps.first_climb = topics.first_line, 0, 1) = topics.listed, false
    ) as ascends,
    coalesce(steps.ties, 0) as ties,
    topics.scores_vary, topics.may_rise, topics.lists_own_id
from topics
left join steps on topics.run_id = steps.run_id and topics.topic_id = steps.topic_id
