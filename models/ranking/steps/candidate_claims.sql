-- One row per version of the claims, topic and candidate that supports any.
{{ config(meta={'skip_without': 'stg_supports'}) }}

select
    supports.version, supports.topic_id, supports.candidate_id,
    {{ collect('claims.claim_id') }} as claims,
    {{ collect('claims.claim_no') }} as claim_nos,
    max(supports.end_offset) as evidence_end
from {{ ref('rankpack', 'stg_supports') }} as supports
inner join {{ ref('rankpack', 'stg_claims') }} as claims
    on supports.version = claims.version and supports.topic_id = claims.topic_id and supports.claim_id = claims.claim_id
group by supports.version, supports.topic_id, supports.candidate_id
