-- One row per scoring (a ranking under a version of the labels), topic and labelled pool candidate.
-- Its rank is that of `pools`, reached without sorting any row that cannot move a labelled one.
with scorings as (
    select distinct scoring_id, ranking_id, labels_version from {{ ref('rankpack', 'measure_tasks') }}
),

found as (
    select
        scorings.scoring_id, sizes.pool_no, sizes.ranking_id, sizes.run_id, sizes.topic_id, sizes.first_line, sizes.ties,
        sizes.score_sign, sizes.ties_by_rank, runs.candidate_id, runs.line, labels.gain, labels.claim_nos,
        {{ merit('runs', 'sizes') }} as merit,
        coalesce(runs.score, runs.rank) as given
    from {{ ref('rankpack', 'all_runs') }} as runs
    inner join {{ ref('rankpack', 'labels') }} as labels
        on runs.topic_id = labels.topic_id and runs.candidate_id = labels.candidate_id
    inner join {{ ref('rankpack', 'pool_sizes') }} as sizes on runs.run_id = sizes.run_id and labels.topic_id = sizes.topic_id
    inner join scorings on sizes.ranking_id = scorings.ranking_id and labels.labels_version = scorings.labels_version
    where sizes.is_whole
),

blocks as (
    select distinct pool_no, run_id, topic_id, first_line, score_sign, ties_by_rank, given from found
    where first_line is not null and ties > 0
),

tied as (
    select blocks.pool_no, {{ sort_keys('runs', 'blocks') }}, runs.line - blocks.first_line + 1 as position
    from {{ ref('rankpack', 'all_runs') }} as runs
    inner join blocks
        on runs.run_id = blocks.run_id and runs.topic_id = blocks.topic_id and coalesce(runs.score, runs.rank) = blocks.given
),

depths as (
    select pool_no, run_id, topic_id, score_sign, ties_by_rank, min(merit) as lowest_merit from found
    where first_line is null
    group by pool_no, run_id, topic_id, score_sign, ties_by_rank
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
)

select
    found.scoring_id, found.ranking_id, found.topic_id, found.candidate_id,
    coalesce(sorted.rank, found.line - found.first_line + 1) as rank,
    found.merit, found.gain, found.claim_nos
from found
left join sorted on found.pool_no = sorted.pool_no and found.candidate_id = sorted.candidate_id
union all
select
    scorings.scoring_id, pools.ranking_id, pools.topic_id, pools.candidate_id, pools.rank,
    pools.merit, labels.gain, labels.claim_nos
from {{ ref('rankpack', 'cut_pools') }} as pools
inner join {{ ref('rankpack', 'labels') }} as labels
    on pools.topic_id = labels.topic_id and pools.candidate_id = labels.candidate_id
inner join scorings on pools.ranking_id = scorings.ranking_id and labels.labels_version = scorings.labels_version
