-- One row per embedding as it was given: a null topic stands for every topic, and a row may repeat.
-- Vectors are large, so nothing copies them: pool_vectors settles which one a candidate has.
{{ config(materialized='view') }}

select
    version, topic_id, candidate_id, embedding,
    concat_ws(chr(31), version, coalesce(topic_id, ''), candidate_id) as vector_id
from {{ input('embeddings') }} as raw
