-- One row per ranking, topic and pool candidate, with its rank. Where a run lists a topic best first
-- and few rows tie, a row that ties with neither neighbour keeps its position, and is never copied.
{{ config(materialized='view') }}

with tied as (
    select tied_line from {{ ref('rankpack', 'sorted_pools') }} where tied_line is not null
)

select
    sizes.ranking_id, runs.topic_id, runs.candidate_id, {{ merit('runs', 'sizes') }} as merit,
    runs.line - sizes.first_line + 1 as rank, runs.pair
from {{ ref('rankpack', 'all_runs') }} as runs
inner join {{ ref('rankpack', 'pool_sizes') }} as sizes on runs.run_id = sizes.run_id and runs.topic_id = sizes.topic_id
where sizes.is_whole and sizes.by_position and not (sizes.ties > 0 and runs.line in (select tied.tied_line from tied))
union all
select ranking_id, topic_id, candidate_id, merit, rank, {{ pair_hash() }} from {{ ref('rankpack', 'sorted_pools') }}
union all
select ranking_id, topic_id, candidate_id, merit, rank, {{ pair_hash() }} from {{ ref('rankpack', 'cut_pools') }}
