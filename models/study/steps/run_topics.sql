-- One row per run and topic that it lists: all that one pass over the runs can tell. A topic
-- `descends` if it fills consecutive lines and its score (or else its rank) never improves down them.
select
    run_id,
    topic_id,
    count(*) as listed,
    count(score) as scored,
    count(rank) as ranked,
    min(line) as first_line,
    bool_or(candidate_id = topic_id) as lists_own_id,
    {% for name, step in {'descends': '<=', 'ascends': '>='}.items() %}
        coalesce(
            max(line) - min(line) + 1 = count(*)
            and coalesce(max(if(worth {{ step }} worth_above, null, line)), min(line)) = min(line),
            false
        ) as {{ name }},
    {% endfor %}
    count(if(worth = worth_above, 1, null)) as ties,
    min(score) < max(score) as scores_vary,
    coalesce(min_by(score, rank) < max_by(score, rank), false) as may_rise
from {{ ref('rankpack', 'run_lines') }}
group by run_id, topic_id
