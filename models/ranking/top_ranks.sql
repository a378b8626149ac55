-- One row per scoring, topic and pool candidate that it or another scoring has in its top k.
with scorings as (
    select distinct scoring_id, ranking_id, gains_version from {{ ref('rankpack', 'study_arms') }} where scored
),

tops as (
    select distinct topic_id, candidate_id from {{ ref('rankpack', 'pools') }}
    where rank <= {{ k() }}
),

ranks as (
    select pools.ranking_id, pools.topic_id, pools.candidate_id, pools.rank
    from {{ ref('rankpack', 'pools') }} as pools
    where
        pools.pair in (select {{ pair_hash('tops.topic_id', 'tops.candidate_id') }} from tops)
        and exists (select 1 from tops where tops.topic_id = pools.topic_id and tops.candidate_id = pools.candidate_id)
)

select scorings.scoring_id, ranks.topic_id, ranks.candidate_id, ranks.rank, gains.gain, ranks.rank <= {{ k() }} as in_top
from ranks
inner join scorings on ranks.ranking_id = scorings.ranking_id
left join {{ ref('rankpack', 'stg_gains') }} as gains
    on scorings.gains_version = gains.version and ranks.topic_id = gains.topic_id and ranks.candidate_id = gains.candidate_id
