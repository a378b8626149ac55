-- The `cluster` check: one row per comparison that it is run for, topic and status, and one per candidate that fails.
{{ config(meta={'skip_without': 'study_comparisons where packs'}) }}

with records as (
    select * from {{ ref('rankpack', 'study_comparisons') }} where comparison_id = cluster_by
),

compared as (
    select
        records.comparison_id, matches.topic_id, matches.candidate_id,
        case
            when (baseline.origin_cluster is distinct from treatment.origin_cluster) then 'fail'
            when not exists (select 1 from {{ ref('rankpack', 'stg_clusters') }}) then 'not_observed'
            else if(baseline.given_in != treatment.given_in, 'pass', 'shared')
        end as status,
        baseline.origin_cluster as baseline_value,
        treatment.origin_cluster as treatment_value
    from {{ ref('rankpack', 'pool_matches') }} as matches
    inner join records on matches.pair_id = records.pair_id
    {{ join_both_sides(ref('rankpack', 'stg_clusters'), 'clusters') }}
    where records.packs and matches.baseline_rank is not null and matches.treatment_rank is not null
)

select distinct comparison_id, topic_id, status, {{ failures_only("'cluster'") }}
from compared
