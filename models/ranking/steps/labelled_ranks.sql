-- One row per scoring (a ranking under a version of the labels), topic and labelled pool candidate,
-- but for labels of 0 that no measure reads. Its rank is that of `pools`, reached without sorting any
-- row that cannot move a labelled one.
{% set is_read = 'coalesce({0}.gain, 1) != 0 or {0}.claim_nos is not null or {1} <= zeros.last_rank' %}
with scorings as (
    select distinct scoring_id, ranking_id, labels_version from {{ ref('rankpack', 'measure_tasks') }}
),

sizes as (
    select * from {{ ref('rankpack', 'pool_sizes') }} where is_whole
),

zeros as (
    select max(last_zero_read) as last_rank from {{ ref('rankpack', 'ranking_measures') }}
),

labels_read as (
    select labels.* from {{ ref('rankpack', 'labels') }} as labels
    cross join zeros
    where labels.labels_version in (select scorings.labels_version from scorings) and ({{ is_read.format('labels', 1) }})
),

likely as (
    select run_id, topic_id, candidate_id, score, rank, line from {{ ref('rankpack', 'all_runs') }}
    where pair in (select {{ pair_hash('labels_read.topic_id', 'labels_read.candidate_id') }} from labels_read)
),

found as (
    select runs.*, labels.labels_version, labels.gain, labels.claim_nos
    from likely as runs
    inner join labels_read as labels on runs.topic_id = labels.topic_id and runs.candidate_id = labels.candidate_id
),

ties as (
    select distinct
        sizes.pool_no, sizes.run_id, sizes.topic_id, sizes.first_line, sizes.score_sign, sizes.ties_by_rank,
        coalesce(found.score, found.rank) as given
    from found
    inner join sizes on found.run_id = sizes.run_id and found.topic_id = sizes.topic_id
    where sizes.first_line is not null and sizes.ties > 0
),

tied as (
    select ties.pool_no, {{ sort_keys('runs', 'ties') }}, runs.line - ties.first_line + 1 as position
    from {{ ref('rankpack', 'all_runs') }} as runs
    inner join ties
        on runs.run_id = ties.run_id and runs.topic_id = ties.topic_id and coalesce(runs.score, runs.rank) = ties.given
),

depths as (
    select
        sizes.pool_no, sizes.run_id, sizes.topic_id, sizes.score_sign, sizes.ties_by_rank,
        min({{ merit('found', 'sizes') }}) as lowest_merit
    from found
    inner join sizes on found.run_id = sizes.run_id and found.topic_id = sizes.topic_id
    where sizes.first_line is null
    group by sizes.pool_no, sizes.run_id, sizes.topic_id, sizes.score_sign, sizes.ties_by_rank
),

unordered as (
    select depths.pool_no, {{ sort_keys('runs', 'depths') }}
    from {{ ref('rankpack', 'all_runs') }} as runs
    inner join depths on runs.run_id = depths.run_id and runs.topic_id = depths.topic_id
    where {{ merit('runs', 'depths') }} >= depths.lowest_merit
),

sorted as (
    select pool_no, candidate_id, {{ rank_in_tie() }} as rank from tied
    union all
    select pool_no, candidate_id, row_number() over (partition by pool_no order by {{ best_first() }}) from unordered
),

ranked as (
    select
        scorings.scoring_id, sizes.ranking_id, found.topic_id, found.candidate_id,
        coalesce(sorted.rank, found.line - sizes.first_line + 1) as rank,
        {{ merit('found', 'sizes') }} as merit,
        found.gain, found.claim_nos
    from found
    inner join sizes on found.run_id = sizes.run_id and found.topic_id = sizes.topic_id
    inner join scorings on sizes.ranking_id = scorings.ranking_id and found.labels_version = scorings.labels_version
    left join sorted on sizes.pool_no = sorted.pool_no and found.candidate_id = sorted.candidate_id
    union all
    select
        scorings.scoring_id, pools.ranking_id, pools.topic_id, pools.candidate_id, pools.rank,
        pools.merit, labels.gain, labels.claim_nos
    from {{ ref('rankpack', 'cut_pools') }} as pools
    inner join labels_read as labels
        on pools.topic_id = labels.topic_id and pools.candidate_id = labels.candidate_id
    inner join scorings on pools.ranking_id = scorings.ranking_id and labels.labels_version = scorings.labels_version
)

select ranked.* from ranked
cross join zeros
where {{ is_read.format('ranked', 'ranked.rank') }}
