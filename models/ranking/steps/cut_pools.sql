-- One row per ranking, topic and pool candidate, where the pool is not the run's whole topic: the
-- first `depth` of the first stage, or else of the run itself, with the run's own score and rank.
{{ config(meta={'skip_without': 'stg_arms where first_stage is not null or depth < (select max(listed) from run_topics)'}) }}

with rankings as (
    select distinct ranking_id, run_id, first_stage, depth from {{ ref('rankpack', 'study_arms') }}
),

cuts as (
    select
        rankings.*, listed.topic_id, listed.run_id as cut_run_id, runs.score_sign,
        runs.tie_policy = 'rank' or settings.depth_cut = 'listed' as cuts_by_rank
    from rankings
    cross join {{ ref('rankpack', 'stg_settings') }} as settings
    inner join {{ ref('rankpack', 'run_topics') }} as listed on coalesce(rankings.first_stage, rankings.run_id) = listed.run_id
    inner join {{ ref('rankpack', 'study_runs') }} as runs on listed.run_id = runs.run_id
    inner join {{ ref('rankpack', 'topic_set') }} as topics on listed.topic_id = topics.topic_id
    where rankings.first_stage is not null or listed.listed > rankings.depth
),

listed as (
    select
        cuts.ranking_id, cuts.depth, runs.topic_id, runs.candidate_id, runs.score, runs.rank,
        if(cuts.first_stage is null, null, cuts.run_id) as reranker,
        {{ merit('runs', 'cuts') }} as merit,
        {{ listing('runs', 'cuts') }} as listing
    from {{ ref('rankpack', 'all_runs') }} as runs
    inner join cuts on runs.run_id = cuts.cut_run_id and runs.topic_id = cuts.topic_id
),

admitted as (
    select * from listed
    qualify depth is null or row_number() over (partition by ranking_id, topic_id order by {{ first_listed() }}) <= depth
)

select ranking_id, topic_id, candidate_id, score, rank from admitted
where reranker is null
union all
select admitted.ranking_id, admitted.topic_id, admitted.candidate_id, reranked.score, reranked.rank
from admitted
left join {{ ref('rankpack', 'all_runs') }} as reranked
    on
        admitted.reranker = reranked.run_id and admitted.topic_id = reranked.topic_id
        and admitted.candidate_id = reranked.candidate_id
where admitted.reranker is not null
