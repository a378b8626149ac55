-- One row per version of the claims, scored topic and claim.
select claims.version, claims.topic_id, claims.claim_id, claims.weight, claims.mandatory, claims.text
from {{ ref('rankpack', 'stg_claims') }} as claims
inner join {{ ref('rankpack', 'topic_set') }} as topics on claims.topic_id = topics.topic_id
