-- One row per compared ranking, version of the gains that it is compared on, topic and pool candidate
-- that it or another has in its top k.
{{ config(meta={'skip_without': 'study_comparisons'}) }}

with readings as (
    select baseline_ranking_id as ranking_id, baseline_gains_version as gains_version from {{ ref('rankpack', 'study_comparisons') }}
    union distinct
    select treatment_ranking_id, baseline_gains_version from {{ ref('rankpack', 'study_comparisons') }}
),

tops as (
    select topic_id, candidate_id from {{ ref('rankpack', 'top_ranks') }}
    where ranking_id in (select readings.ranking_id from readings)
),

ranks as (
    select pools.ranking_id, pools.topic_id, pools.candidate_id, pools.rank
    from {{ ref('rankpack', 'pools') }} as pools
    where exists (select 1 from tops where tops.topic_id = pools.topic_id and tops.candidate_id = pools.candidate_id)
)

select
    ranks.ranking_id, readings.gains_version, ranks.topic_id, ranks.candidate_id, ranks.rank, gains.gain,
    ranks.rank <= {{ k() }} as in_top
from ranks
inner join readings on ranks.ranking_id = readings.ranking_id
left join {{ ref('rankpack', 'stg_gains') }} as gains
    on readings.gains_version = gains.version and ranks.topic_id = gains.topic_id and ranks.candidate_id = gains.candidate_id
