-- One row per row of a run that arms can use, given or made. Every run enters through here.
{{ config(materialized='view') }}

select run_id, topic_id, candidate_id, score, rank, line from {{ ref('rankpack', 'stg_runs') }} as given
where not exists (select 1 from {{ ref('rankpack', 'made_runs') }} as made where made.run_id = given.run_id)
union all
select run_id, topic_id, candidate_id, score, rank, line from {{ ref('rankpack', 'made_runs') }}
