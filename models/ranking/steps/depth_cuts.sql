-- One row per ranking and topic that its depth cuts short: the last candidate let into the pool.
{{ config(meta={'skip_without': 'pool_sizes where pool_size < listed'}) }}

with listed as (
    select
        sizes.ranking_id, sizes.topic_id, sizes.pool_size, runs.candidate_id,
        {{ merit('runs', 'sizes') }} as merit,
        {{ listing('runs', 'sizes') }} as listing
    from {{ ref('rankpack', 'stg_runs') }} as runs
    inner join {{ ref('rankpack', 'pool_sizes') }} as sizes
        on runs.run_id = sizes.run_id and runs.topic_id = sizes.topic_id
    where sizes.pool_size < sizes.listed
)

select ranking_id, topic_id, merit, listing, candidate_id
from listed
qualify pool_size = row_number() over (
    partition by ranking_id, topic_id order by merit desc, listing asc, candidate_id desc
)
