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
    select versions.labels_version, claims.topic_id, claims.candidate_id, claims.claim_nos
    from {{ ref('rankpack', 'candidate_claims') }} as claims
    inner join versions on claims.version = versions.claims_version
)

select labels_version, topic_id, candidate_id, judged.gain, supporting.claim_nos
from judged
full join supporting using (labels_version, topic_id, candidate_id)
where topic_id in (select topic_set.topic_id from {{ ref('rankpack', 'topic_set') }} as topic_set)
