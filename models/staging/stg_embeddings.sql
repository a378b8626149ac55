-- One row per embedding as it was given: a null topic stands for every topic, and a row may repeat.
{{ config(materialized='view') }}

select version, topic_id, candidate_id, embedding from {{ input('embeddings') }} as raw
