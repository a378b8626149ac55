-- One row per scoring (a ranking under a version of the labels), topic and labelled pool candidate.
-- Its rank is that of `pools`, reached without ordering rows that cannot move a labelled one.
with scorings as (
    select distinct scoring_id, ranking_id, labels_version from {{ ref('rankpack', 'measure_tasks') }}
),

found as (
    select
        scorings.scoring_id, pooled.ranking_id, pooled.topic_id, pooled.candidate_id, pooled.merit,
        pooled.pool_no, pooled.block, pooled.position, pooled.needs_sort, labels.gain, labels.claim_nos
    from {{ ref('rankpack', 'pool_rows') }} as pooled
    inner join {{ ref('rankpack', 'labels') }} as labels
        on pooled.topic_id = labels.topic_id and pooled.candidate_id = labels.candidate_id
    inner join scorings on pooled.ranking_id = scorings.ranking_id and labels.labels_version = scorings.labels_version
),

blocks as (
    select pool_no, block, min(merit) as lowest_merit from found
    where needs_sort
    group by pool_no, block
),

sorted as (
    select pool_no, candidate_id, {{ rank_in_block() }} as rank
    from {{ ref('rankpack', 'pool_rows') }} as pooled
    inner join blocks using (pool_no, block)
    where pooled.needs_sort and pooled.merit >= blocks.lowest_merit
)

select
    found.scoring_id, found.ranking_id, found.topic_id, found.candidate_id,
    coalesce(sorted.rank, found.position) as rank,
    found.merit, found.gain, found.claim_nos
from found
left join sorted on found.pool_no = sorted.pool_no and found.candidate_id = sorted.candidate_id
