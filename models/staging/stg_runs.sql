-- One row per row of a run as given. Repeats are kept, for the proof to find. `line` is the row's
-- place in its file, which only rankpack's own loader knows.
{{ config(materialized='view') }}
{% set loaded = input_source('runs').typed %}

select
    run_id, topic_id, candidate_id, score, rank, content_hash, gain, route,
    {{ 'rowid' if loaded else 'cast(null as bigint)' }} as line,
    {{ 'pair' if loaded else pair_hash() }} as pair
from {{ 'inputs.runs' if loaded else input('runs') ~ ' as given' }}
