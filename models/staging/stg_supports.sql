-- One row per version of the claims, topic, candidate and claim that the candidate supports. Any other
-- verdict in a named version withdraws the base one.
{{ config(meta={'skip_without': 'inputs.supports'}) }}

with given as (
    select distinct version, topic_id, candidate_id, claim_id, supported, start_offset, end_offset
    from {{ input('supports') }} as raw
)

select
    seen_in as version, topic_id, candidate_id, claim_id, given_in,
    try_cast(start_offset as bigint) as start_offset,
    try_cast(end_offset as bigint) as end_offset
from {{ overlay('given', ['topic_id', 'candidate_id', 'claim_id'], 'claims_version') }} as seen
where supported = 'true'
