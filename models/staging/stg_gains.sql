-- One row per version of gains, topic and candidate. A null gain is a withdrawn judgment. A
-- replacement or an audit stands alone in every topic that it judges.
with given as (
    select distinct version, topic_id, candidate_id, gain from {{ input('gains') }} as raw
),

alone as (
    select distinct given.version, given.topic_id
    from given
    inner join {{ input('label_cards') }} as cards on given.version = cards.version
    where cards.role != 'overlay' and given.gain is not null
)

select seen.seen_in as version, seen.topic_id, seen.candidate_id, seen.gain, seen.given_in
from {{ overlay('given', ['topic_id', 'candidate_id'], 'gains_version') }} as seen
left join alone on seen.seen_in = alone.version and seen.topic_id = alone.topic_id
where alone.version is null or seen.given_in = seen.seen_in
