-- One row per thing that the suites in expectations/ cover, with its topics counted: a declared
-- comparison's check, a run's uniqueness, or a packing arm's contexts.
{{ config(meta={'skip_without': none}) }}

with repeats as (
    select run_id, count(distinct topic_id) as topics from {{ ref('rankpack', 'duplicate_candidates') }} group by run_id
),

breaches as (
    select arm_id, finding, count(distinct topic_id) as topics from {{ ref('rankpack', 'context_findings') }}
    group by arm_id, finding
),

contexts as (
    select arm_id, count(*) as topics from {{ ref('rankpack', 'packed_contexts') }} where branch is null group by arm_id
)

select
    'comparison' as subject_kind, comparison_id as subject, check_name,
    failed + not_observed + shared + passed as examined,
    failed
from {{ ref('rankpack', 'proof_summary') }}
where is_held and branch is null
union all
select 'run', counts.run_id, 'unique', counts.topics, coalesce(repeats.topics, 0)
from {{ ref('rankpack', 'topic_counts') }} as counts
left join repeats on counts.run_id = repeats.run_id
where counts.run_id in (select arms.run_id from {{ ref('rankpack', 'study_arms') }} as arms)
union all
select 'arm', contexts.arm_id, findings.finding, contexts.topics, coalesce(breaches.topics, 0)
from contexts
cross join {{ rows_of(['finding'], [['over_budget'], ['outside_pool']]) }} as findings
left join breaches on contexts.arm_id = breaches.arm_id and findings.finding = breaches.finding
