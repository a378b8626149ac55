-- One row per ranking, topic and pool candidate, where the pool is not the run's whole topic: the
-- first `depth` that the first stage lists, or else the run itself, ranked by the run.
{{ config(meta={'skip_without': 'pool_sizes where not is_whole'}) }}

with cuts as (
    select
        pool_no, topic_id, pool_size, cut_run_id, cut_sign as score_sign, cuts_by_rank,
        nullif(run_id, cut_run_id) as reranker
    from {{ ref('rankpack', 'pool_sizes') }}
    where not is_whole
),

admitted as (
    select cuts.pool_no, cuts.reranker, runs.topic_id, runs.candidate_id, runs.score, runs.rank
    from {{ ref('rankpack', 'all_runs') }} as runs
    inner join cuts on runs.run_id = cuts.cut_run_id and runs.topic_id = cuts.topic_id
    qualify cuts.pool_size >= row_number() over (
        partition by cuts.pool_no
        order by {{ merit('runs', 'cuts') }} desc, {{ listing('runs', 'cuts') }} asc, runs.candidate_id desc
    )
),

scored as (
    select pool_no, candidate_id, score, rank from admitted
    where reranker is null
    union all
    select admitted.pool_no, admitted.candidate_id, reranked.score, reranked.rank
    from admitted
    left join {{ ref('rankpack', 'all_runs') }} as reranked
        on
            admitted.reranker = reranked.run_id and admitted.topic_id = reranked.topic_id
            and admitted.candidate_id = reranked.candidate_id
    where admitted.reranker is not null
),

pooled as (
    select sizes.pool_no, sizes.ranking_id, sizes.topic_id, {{ sort_keys('scored', 'sizes') }}
    from scored
    inner join {{ ref('rankpack', 'pool_sizes') }} as sizes on scored.pool_no = sizes.pool_no
)

select ranking_id, topic_id, candidate_id, merit, row_number() over (partition by pool_no order by {{ best_first() }}) as rank
from pooled
