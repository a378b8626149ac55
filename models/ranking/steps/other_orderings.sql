-- One row per scoring, ordering, topic and labelled candidate: where it would stand in the four
-- orderings that the diagnosis compares. Unjudged candidates count as gain 0 and fill the gaps.
{{ config(meta={'skip_without': "stg_settings where scope = 'study'"}) }}

with scorings as (
    select distinct arms.scoring_id, arms.labels_version
    from {{ ref('rankpack', 'study_arms') }} as arms
    cross join {{ ref('rankpack', 'stg_settings') }} as settings
    where arms.scored and settings.scope = 'study'
),

labelled as (
    select * from {{ ref('rankpack', 'labelled_ranks') }}
    where scoring_id in (select scorings.scoring_id from scorings)
),

wanted as (
    select distinct ranking_id, topic_id, merit from labelled
),

ties as (
    select pools.ranking_id, pools.topic_id, pools.merit, min(pools.rank) as first_rank, max(pools.rank) as last_rank
    from {{ ref('rankpack', 'pools') }} as pools
    inner join wanted
        on pools.ranking_id = wanted.ranking_id and pools.topic_id = wanted.topic_id and pools.merit = wanted.merit
    group by pools.ranking_id, pools.topic_id, pools.merit
),

placed as (
    select
        labelled.scoring_id, labelled.topic_id, labelled.gain, labelled.claim_nos, ties.first_rank, ties.last_rank,
        row_number() over (
            partition by labelled.scoring_id, labelled.topic_id
            order by coalesce(labelled.gain, 0) desc, labelled.rank asc
        ) as in_pool,
        row_number() over (
            partition by labelled.scoring_id, labelled.topic_id, ties.first_rank
            order by coalesce(labelled.gain, 0) desc, labelled.rank asc
        ) as in_tie
    from labelled
    inner join ties
        on labelled.ranking_id = ties.ranking_id and labelled.topic_id = ties.topic_id and labelled.merit = ties.merit
),

ideal as (
    select
        labels_version, topic_id, gain, claim_nos,
        row_number() over (
            partition by labels_version, topic_id order by coalesce(gain, 0) desc, candidate_id desc
        ) as rank
    from {{ ref('rankpack', 'labels') }}
)

select scorings.scoring_id, 'ideal' as ordering, ideal.topic_id, ideal.gain, ideal.claim_nos, ideal.rank
from ideal
inner join scorings on ideal.labels_version = scorings.labels_version
union all
select scoring_id, 'pool_by_gain', topic_id, gain, claim_nos, in_pool from placed
union all
select scoring_id, 'ties_best', topic_id, gain, claim_nos, first_rank + in_tie - 1 from placed
union all
select scoring_id, 'ties_worst', topic_id, gain, claim_nos, last_rank - in_tie + 1 from placed
