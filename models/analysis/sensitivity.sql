-- One row per valid declared comparison, version that it was run again under, and measure that it
-- has under any version.
{{ config(meta={'skip_without': 'study_comparisons where branch is not null'}) }}

with measures as (
    select distinct verdicts.declared_id, findings.measure
    from {{ ref('rankpack', 'findings') }} as findings
    inner join {{ ref('rankpack', 'comparison_verdicts') }} as verdicts on findings.comparison_id = verdicts.comparison_id
),

-- Each topic's scores under a version, beside those as declared.
paired as (
    select
        branch.comparison_id, branch.measure, branch.branch, branch.topic_id, branch.delta, base.delta as base_delta,
        abs(branch.baseline - base.baseline) <= 1e-9 and abs(branch.treatment - base.treatment) <= 1e-9 as is_same
    from {{ ref('rankpack', 'topic_deltas') }} as branch
    inner join {{ ref('rankpack', 'comparison_verdicts') }} as verdicts on branch.comparison_id = verdicts.comparison_id
    inner join {{ ref('rankpack', 'topic_deltas') }} as base
        on verdicts.declared_id = base.comparison_id and branch.measure = base.measure and branch.topic_id = base.topic_id
    where branch.branch is not null and base.branch is null
),

untouched as (
    select comparison_id, measure, count(*) as topics from paired where is_same group by comparison_id, measure
),

-- Beyond the topics that a second assessor judged, the base labels stand in and dilute what they found.
own as (
    select
        paired.comparison_id, paired.measure, count(*) as topics,
        {% for column in ['base_delta', 'delta'] %}
            {{ difference(steady_sum('paired.' ~ column) ~ ' / count(*)', 0) }} as {{ column }}{{ ',' if loop.first }}
        {% endfor %}
    from paired
    inner join {{ own_topics() }} as judged on paired.branch = judged.version and paired.topic_id = judged.topic_id
    group by paired.comparison_id, paired.measure
),

results as (
    select scores.comparison_id, scores.measure, scores.delta, scores.topics, findings.finding
    from {{ ref('rankpack', 'comparison_scores') }} as scores
    inner join {{ ref('rankpack', 'findings') }} as findings
        on scores.comparison_id = findings.comparison_id and scores.measure = findings.measure
)

select
    measures.declared_id as comparison_id, versions.version, versions.kind, measures.measure,
    base.delta as base_delta,
    branch.delta,
    case
        when not verdicts.valid or (base.delta is not null and branch.delta is null) then 'untested'
        when branch.delta is null or (untouched.topics = base.topics and untouched.topics = branch.topics) then 'untouched'
        when sign(base.delta) * sign(branch.delta) < 0 then 'reverses'
        when base.delta != 0 and branch.delta = 0 then 'vanishes'
        when coalesce(base.delta, 0) = 0 and branch.delta != 0 then 'appears'
        when base.finding in ('rose', 'fell') and branch.finding = 'unclear' then 'weakens'
        else 'holds'
    end as verdict,
    base.finding as base_finding,
    branch.finding,
    own.topics as own_topics,
    own.base_delta as own_base_delta,
    own.delta as own_delta
from measures
inner join {{ ref('rankpack', 'comparison_verdicts') }} as verdicts on measures.declared_id = verdicts.declared_id
inner join {{ ref('rankpack', 'stg_versions') }} as versions on verdicts.branch = versions.version
left join results as base on measures.declared_id = base.comparison_id and measures.measure = base.measure
left join results as branch on verdicts.comparison_id = branch.comparison_id and measures.measure = branch.measure
left join untouched on verdicts.comparison_id = untouched.comparison_id and measures.measure = untouched.measure
left join own on verdicts.comparison_id = own.comparison_id and measures.measure = own.measure
