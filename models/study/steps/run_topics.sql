-- One row per run and topic that it lists: all that one pass over the runs can tell. A topic
-- `descends` if it fills consecutive lines and its score (or else its rank) never improves down them.
{% set worth = 'coalesce(score, -rank)' %}

with lines as (
    select
        run_id, topic_id, score, rank, line,
        {{ worth }} as worth,
        if({{ previous('line') }} = line - 1, {{ previous(worth) }}, null) as worth_above
    from {{ ref('rankpack', 'all_runs') }}
)

select
    run_id,
    topic_id,
    count(*) as listed,
    count(score) as scored,
    count(rank) as ranked,
    min(line) as first_line,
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
from lines
group by run_id, topic_id
