-- One row per version of the claims, topic, candidate and claim that the candidate supports.
{{ config(materialized='view') }}

select version, topic_id, candidate_id, claim_id, given_in, start_offset, end_offset
from {{ ref('rankpack', 'stg_assessments') }}
where supported = 'true'
