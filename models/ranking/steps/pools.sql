-- One row per ranking, topic and pool candidate, with its rank. Where a run lists a topic best first
-- and few rows tie, a row that ties with neither neighbour keeps its position. All others are sorted.
with ties as (
    select line from {{ ref('rankpack', 'run_lines') }}
    where worth = worth_above
),

may_tie as (
    select line from ties
    union all
    select line - 1 from ties
),

{% set by_position = '(sizes.first_line is not null and sizes.ties * 4 < sizes.listed)' %}
{% set ties = 'sizes.ties > 0 and runs.line in (select may_tie.line from may_tie)' %}
{% for name, test in {
    'placed': by_position ~ ' and not (' ~ ties ~ ')',
    'tied': by_position ~ ' and ' ~ ties,
    'unordered': 'not ' ~ by_position,
}.items() %}
    {{ name }} as (
        select
            sizes.pool_no, sizes.ranking_id, runs.topic_id, {{ sort_keys('runs', 'sizes') }},
            runs.line - sizes.first_line + 1 as position
        from {{ ref('rankpack', 'all_runs') }} as runs
        inner join {{ ref('rankpack', 'pool_sizes') }} as sizes on runs.run_id = sizes.run_id and runs.topic_id = sizes.topic_id
        where sizes.is_whole and {{ test }}
    ){{ ',' if not loop.last }}
{% endfor %}

select ranking_id, topic_id, candidate_id, merit, position as rank from placed
union all
select ranking_id, topic_id, candidate_id, merit, {{ rank_in_tie() }} from tied
union all
select ranking_id, topic_id, candidate_id, merit, row_number() over (partition by pool_no order by {{ best_first() }})
from unordered
union all
select ranking_id, topic_id, candidate_id, merit, rank from {{ ref('rankpack', 'cut_pools') }}
