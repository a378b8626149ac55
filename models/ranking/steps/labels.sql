-- One row per version of the labels, scored topic and candidate that is judged or supports a claim.
with versions as (
    select distinct labels_version, gains_version, claims_version from {{ ref('rankpack', 'stg_versions') }}
),

judged as (
    select versions.labels_version, gains.topic_id, gains.candidate_id, gains.gain
    from {{ ref('rankpack', 'stg_gains') }} as gains
    inner join versions on gains.version = versions.gains_version
    where gains.gain is not null
),

supporting as (
    select
        versions.labels_version, supports.topic_id, supports.candidate_id,
        {{ collect('claims.claim_id') }} as claims,
        {{ collect('claims.claim_no') }} as claim_nos,
        max(supports.end_offset) as evidence_end
    from {{ ref('rankpack', 'stg_supports') }} as supports
    inner join {{ ref('rankpack', 'stg_claims') }} as claims
        on supports.version = claims.version and supports.topic_id = claims.topic_id and supports.claim_id = claims.claim_id
    inner join versions on supports.version = versions.claims_version
    group by versions.labels_version, supports.topic_id, supports.candidate_id
)

select labels_version, topic_id, candidate_id, judged.gain, supporting.claims, supporting.claim_nos, supporting.evidence_end
from judged
full join supporting using (labels_version, topic_id, candidate_id)
where topic_id in (select topic_set.topic_id from {{ ref('rankpack', 'topic_set') }} as topic_set)
