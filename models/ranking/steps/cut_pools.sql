-- One row per ranking, topic and pool candidate, where the pool is not the run's whole topic: the
-- first `depth` that the first stage lists, or else the run itself, ranked by the run.
{{ config(meta={'skip_without': 'pool_sizes where not is_whole'}) }}

with rankings as (
    select distinct ranking_id, run_id, first_stage from {{ ref('rankpack', 'study_arms') }}
),

cuts as (
    select
        sizes.pool_no, sizes.topic_id, sizes.pool_size, runs.run_id, runs.score_sign,
        if(rankings.first_stage is null, null, rankings.run_id) as reranker,
        runs.tie_policy = 'rank' or settings.depth_cut = 'listed' as cuts_by_rank
    from {{ ref('rankpack', 'pool_sizes') }} as sizes
    inner join rankings on sizes.ranking_id = rankings.ranking_id
    inner join {{ ref('rankpack', 'study_runs') }} as runs on coalesce(rankings.first_stage, rankings.run_id) = runs.run_id
    cross join {{ ref('rankpack', 'stg_settings') }} as settings
    where not sizes.is_whole
),

admitted as (
    select cuts.pool_no, cuts.reranker, runs.topic_id, runs.candidate_id, runs.score, runs.rank
    from {{ ref('rankpack', 'all_runs') }} as runs
    inner join cuts on runs.run_id = cuts.run_id and runs.topic_id = cuts.topic_id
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
