-- One row per valid declared comparison and sentence that limits its result.
{{ config(meta={'skip_without': 'study_comparisons'}) }}

with unsettled as (
    select
        sensitivity.comparison_id, sensitivity.version, sensitivity.verdict, sensitivity.measure,
        headlines.result_no
    from {{ ref('rankpack', 'sensitivity') }} as sensitivity
    left join {{ ref('rankpack', 'headline_results') }} as headlines
        on sensitivity.comparison_id = headlines.comparison_id and sensitivity.measure = headlines.measure
    where sensitivity.verdict != 'holds'
),

arms as (
    select
        verdicts.comparison_id, arms.arm_id, arms.rule, arms.claims_version, arms.clusters_version, arms.scoring_id
    from {{ ref('rankpack', 'comparison_verdicts') }} as verdicts
    inner join {{ ref('rankpack', 'study_arms') }} as arms on arms.arm_id in (verdicts.baseline, verdicts.treatment)
    where verdicts.valid and verdicts.branch is null
),

claimless as (
    select arms.comparison_id, count(distinct contexts.topic_id) as topics
    from arms
    inner join {{ ref('rankpack', 'packed_contexts') }} as contexts on arms.arm_id = contexts.arm_id
    where arms.rule = 'redundancy' and contexts.weight is null
    group by arms.comparison_id
)

select comparison_id, 0 as limit_no, sentence from {{ ref('rankpack', 'context_limits') }}
union all
select
    comparison_id, result_no,
    'The ' || measure || ' result is unresolved: the difference '
    || {{ join_text(collect("verdict || ' under ' || version")) }} || '.' as sentence
from unsettled
where result_no is not null
group by comparison_id, result_no, measure
union all
select
    comparison_id, 10,
    'Unresolved on other measures (' || {{ join_text('array_sort(array_distinct(' ~ collect('measure') ~ '))') }}
    || ') under ' || {{ join_text('array_sort(array_distinct(' ~ collect('version') ~ '))') }} || '.'
from unsettled
where result_no is null
group by comparison_id
union all
select
    verdicts.declared_id, 11,
    'Under ' || {{ join_text(collect("coalesce(scores.branch, 'the declared labels')")) }}
    || ', neither arm is adequate in any topic that has a mandatory claim: neither will do.'
from {{ ref('rankpack', 'comparison_scores') }} as scores
inner join {{ ref('rankpack', 'comparison_verdicts') }} as verdicts on scores.comparison_id = verdicts.comparison_id
where scores.measure = 'Adequate' and scores.baseline = 0 and scores.treatment = 0
group by verdicts.declared_id
union all
select distinct comparison_id, 12, 'A rule that reads the claim labels is scored here on those same labels.'
from arms
where
    rule in ('coverage', 'redundancy')
    and claims_version in (select claims.version from {{ ref('rankpack', 'topic_claims') }} as claims)
union all
select comparison_id, 13, 'In ' || {{ counted('topics', 'topic') }} || ' with no claims, redundancy goes by cluster alone.'
from claimless
union all
select
    comparison_id, 14,
    'The treatment lists only its top ' || cast(listed_top as string)
    || ', so its diagnoses and its trace count the rest of the pool as missed.'
from {{ ref('rankpack', 'comparison_verdicts') }}
where valid and branch is null and listed_top is not null
