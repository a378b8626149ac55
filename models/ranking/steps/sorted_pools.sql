-- One row per ranking, topic and candidate of a whole pool whose rank takes a sort: it ties with a
-- neighbour in its run (and has its `tied_line`), or its pool is out of order or full of ties.
with ties as (
    select {{ explode('topics.tied_lines') }} as line
    from {{ ref('rankpack', 'run_topics') }} as topics
    where exists (
        select 1 from {{ ref('rankpack', 'pool_sizes') }} as sizes
        where sizes.run_id = topics.run_id and sizes.topic_id = topics.topic_id and sizes.is_whole and sizes.by_position
    )
),

may_tie as (
    select line from ties
    union all
    select line - 1 from ties
),

tied as (
    select
        sizes.pool_no, sizes.ranking_id, runs.topic_id, {{ sort_keys('runs', 'sizes') }},
        runs.line, runs.line - sizes.first_line + 1 as position
    from {{ ref('rankpack', 'all_runs') }} as runs
    inner join {{ ref('rankpack', 'pool_sizes') }} as sizes on runs.run_id = sizes.run_id and runs.topic_id = sizes.topic_id
    where sizes.is_whole and sizes.by_position and sizes.ties > 0 and runs.line in (select may_tie.line from may_tie)
),

unordered as (
    select sizes.pool_no, sizes.ranking_id, runs.topic_id, {{ sort_keys('runs', 'sizes') }}
    from {{ ref('rankpack', 'all_runs') }} as runs
    inner join {{ ref('rankpack', 'pool_sizes') }} as sizes on runs.run_id = sizes.run_id and runs.topic_id = sizes.topic_id
    where sizes.is_whole and not sizes.by_position
)

select ranking_id, topic_id, candidate_id, merit, {{ rank_in_tie() }} as rank, line as tied_line from tied
union all
select ranking_id, topic_id, candidate_id, merit, row_number() over (partition by pool_no order by {{ best_first() }}), null
from unordered
