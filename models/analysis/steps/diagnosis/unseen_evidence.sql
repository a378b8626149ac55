-- One row per reading and topic whose pool records both what the scorer saw and where evidence
-- ends, naming the candidates whose evidence lay beyond its sight.
{{ config(meta={'skip_without': 'stg_candidates where scored_chars is not null'}) }}

with readings as (
    select distinct reading_id, ranking_id, claims_version, candidates_version
    from {{ ref('rankpack', 'study_arms') }}
    where scored
),

known as (
    select readings.reading_id, pools.topic_id, pools.candidate_id, claims.evidence_end, candidates.scored_chars
    from {{ ref('rankpack', 'pools') }} as pools
    inner join readings on pools.ranking_id = readings.ranking_id
    inner join {{ ref('rankpack', 'labels') }} as claims
        on
            readings.claims_version = claims.labels_version and pools.topic_id = claims.topic_id
            and pools.candidate_id = claims.candidate_id
    inner join {{ ref('rankpack', 'stg_candidates') }} as candidates
        on
            readings.candidates_version = candidates.version and pools.topic_id = candidates.topic_id
            and pools.candidate_id = candidates.candidate_id
    where claims.evidence_end is not null and candidates.scored_chars is not null
),

unseen as (
    select
        reading_id, topic_id,
        {{ some_of("candidate_id || ' has evidence to character ' || cast(evidence_end as string)"
                   ~ " || ' and was scored on ' || cast(scored_chars as string)") }} as candidates
    from known
    where evidence_end > scored_chars
    group by reading_id, topic_id
)

select distinct known.reading_id, known.topic_id, unseen.candidates
from known
left join unseen on known.reading_id = unseen.reading_id and known.topic_id = unseen.topic_id
