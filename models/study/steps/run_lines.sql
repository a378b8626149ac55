-- One row per row of all_runs, with its worth (its score, or else its rank reversed) and that of the
-- line above it. Only rankpack's own loader knows which line that is. This does not read all_runs,
-- because DuckDB streams a look at the row above over one table, but not over a union.
-- depends_on: {{ ref('rankpack', 'stg_runs') }}
{{ config(materialized='view') }}
{% set loaded = input_source('runs').typed %}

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
)

select
    run_id, topic_id, score, rank, line,
    coalesce(score, -rank) as worth,
    if(line_above = line - 1, coalesce(score_above, -rank_above), null) as worth_above
from beside
