-- One row per row of a run that arms can use, given or made. Every run enters through here.
{{ config(materialized='view') }}

select run_id, topic_id, candidate_id, score, rank, line, pair from {{ ref('rankpack', 'stg_runs') }}
where run_id not in (select distinct made.run_id from {{ ref('rankpack', 'made_runs') }} as made)
union all
select run_id, topic_id, candidate_id, score, rank, line, {{ pair_hash() }} from {{ ref('rankpack', 'made_runs') }}
