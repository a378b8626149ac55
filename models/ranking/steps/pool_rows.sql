-- One row per ranking, topic and pool candidate, before order is settled. In a pool that is listed
-- best first, `position` is the row's place, and only the rows of its `block`, which tie with it,
-- can make its rank differ. Any other pool has no positions, and is one block.
{{ config(materialized='view') }}

{% for model, key, line in [('all_runs', 'run_id', 'runs.line'), ('cut_pools', 'ranking_id', 'cast(null as bigint)')] %}
    {{ 'union all' if not loop.first }}
    select
        sizes.pool_no, sizes.ranking_id, runs.topic_id, runs.candidate_id, runs.score, sizes.needs_sort,
        {{ merit('runs', 'sizes') }} as merit,
        if(sizes.ties_by_rank, runs.rank, null) as tie_rank,
        {{ line }} as line,
        {{ line }} - sizes.first_line + 1 as position,
        if(sizes.first_line is null, 0, {{ merit('runs', 'sizes') }}) as block
    from {{ ref('rankpack', model) }} as runs
    inner join {{ ref('rankpack', 'pool_sizes') }} as sizes on runs.{{ key }} = sizes.{{ key }} and runs.topic_id = sizes.topic_id
    {{ 'where sizes.is_whole' if loop.first }}
{% endfor %}
