-- One row per reading (a ranking under a version) that is packed, topic and judged pool candidate.
with readings as (
    select distinct reading_id, ranking_id, gains_version from {{ ref('rankpack', 'packing_arms') }}
)

select readings.reading_id, pools.topic_id, pools.rank, gains.gain
from {{ ref('rankpack', 'pools') }} as pools
inner join {{ ref('rankpack', 'stg_gains') }} as gains
    on pools.topic_id = gains.topic_id and pools.candidate_id = gains.candidate_id
inner join readings on pools.ranking_id = readings.ranking_id and gains.version = readings.gains_version
where gains.gain is not null
