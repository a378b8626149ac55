-- One row per run and topic that it lists. A topic `descends` if it fills consecutive lines and its
-- worth (its score, or else its rank reversed) never improves down them. `tied_lines` equal the one above.
-- depends_on: {{ ref('rankpack', 'stg_runs') }}
{% set loaded = input_source('runs').typed %}

-- Only rankpack's own loader knows which line is above another. This does not read all_runs, because
-- DuckDB streams a look at the row above over one table, but not over a union.
with beside as (
    select
        run_id, topic_id, score, rank,
        {% if loaded %}
            rowid as line, rowid_above as line_above, score_above, rank_above
        {% else %}
            line, line as line_above, score as score_above, rank as rank_above
        {% endif %}
    from {{ 'inputs.run_lines' if loaded else ref('rankpack', 'stg_runs') }}
    where run_id not in (select distinct made.run_id from {{ ref('rankpack', 'made_runs') }} as made)
    union all
    select
        run_id, topic_id, score, rank,
        line, {{ previous('line') }}, {{ previous('score') }}, {{ previous('rank') }}
    from {{ ref('rankpack', 'made_runs') }}
),

lines as (
    select
        run_id, topic_id, line,
        coalesce(score, -rank) as worth,
        if(line_above = line - 1, coalesce(score_above, -rank_above), null) as worth_above
    from beside
),

topics as (
    select
        run_id, topic_id,
        count(*) as listed,
        count(score) as scored,
        count(rank) as ranked,
        bool_or(candidate_id = topic_id) as lists_own_id,
        min(line) as first_line,
        max(line) - min(line) + 1 = count(*) as is_together,
        min(score) < max(score) as scores_vary,
        coalesce(min_by(score, rank) < max_by(score, rank), false) as may_rise,
        -- Null unless it has both scores and ranks that differ.
        if(min(rank) < max(rank), min_by(score, rank) = max(score), null) as highest_first,
        if(min(rank) < max(rank), min_by(score, rank) = min(score), null) as lowest_first
    from {{ ref('rankpack', 'all_runs') }}
    group by run_id, topic_id
),

-- To look at the line above takes one thread, so only the lines that do not fall go any further.
steps as (
    select
        run_id, topic_id,
        {{ collect_if('line', 'worth = worth_above') }} as tied_lines,
        max(if(worth = worth_above, null, line)) as last_break,
        count(worth >= worth_above) as climbs,
        min(if(worth >= worth_above, line, null)) as first_climb
    from lines
    where not coalesce(worth < worth_above, false)
    group by run_id, topic_id
)

select
    topics.run_id, topics.topic_id, topics.listed, topics.scored, topics.ranked, topics.first_line,
    coalesce(topics.is_together and coalesce(steps.last_break = topics.first_line, true), false) as descends,
    coalesce(
        topics.is_together and coalesce(steps.climbs, 0) + if(steps.first_climb = topics.first_line, 0, 1) = topics.listed, false
    ) as ascends,
    coalesce({{ size('steps.tied_lines') }}, 0) as ties,
    steps.tied_lines,
    topics.scores_vary, topics.may_rise, topics.highest_first, topics.lowest_first, topics.lists_own_id
from topics
left join steps on topics.run_id = steps.run_id and topics.topic_id = steps.topic_id
