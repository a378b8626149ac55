-- One row per scoring, topic and rank in the top k.
with scorings as (
    select distinct scoring_id, ranking_id, gains_version from {{ ref('rankpack', 'study_arms') }} where scored
)

select
    scorings.scoring_id, scorings.ranking_id, scorings.gains_version, pools.topic_id, pools.candidate_id, pools.rank, gains.gain
from {{ ref('rankpack', 'pools') }} as pools
inner join scorings on pools.ranking_id = scorings.ranking_id
left join {{ ref('rankpack', 'stg_gains') }} as gains
    on
        scorings.gains_version = gains.version and pools.topic_id = gains.topic_id
        and pools.candidate_id = gains.candidate_id
where pools.rank <= {{ k() }}
