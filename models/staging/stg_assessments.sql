-- One row per version of the claims, topic, candidate and claim that supports lists, whatever it
-- says. A label that settles an `unknown` takes its place.
{{ config(meta={'skip_without': 'inputs.supports'}) }}

with given as (
    select distinct version, topic_id, candidate_id, claim_id, supported, start_offset, end_offset
    from {{ input('supports') }} as raw
),

settled as (
    select * from given
    where supported != 'unknown' or not exists (
        select 1 from given as other
        where
            other.supported != 'unknown' and other.version = given.version and other.topic_id = given.topic_id
            and other.candidate_id = given.candidate_id and other.claim_id = given.claim_id
    )
)

select
    seen_in as version, topic_id, candidate_id, claim_id, supported, given_in,
    try_cast(start_offset as bigint) as start_offset,
    try_cast(end_offset as bigint) as end_offset
from {{ overlay('settled', ['topic_id', 'candidate_id', 'claim_id'], 'claims_version') }} as seen
