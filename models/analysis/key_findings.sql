-- One row per valid declared comparison and measure that its conclusion states. The lead is the
-- primary measure where the order or the system changed, and a context measure otherwise.
{{ config(meta={'skip_without': 'study_comparisons'}) }}

select
    findings.comparison_id, findings.measure,
    cast(row_number() over (
        partition by findings.comparison_id
        order by (measures.kind = 'ranking') = (comparisons.design in ('reranking', 'system')) desc, measures.measure_no asc
    ) as bigint) as result_no,
    upper(substr(findings.reason, 1, 1)) || substr(findings.reason, 2) || '.' as caution,
    findings.finding as movement,
    coalesce(families.family = 'nDCG' and scores.treatment >= 1 - 1e-9, false) as is_perfect
from {{ ref('rankpack', 'findings') }} as findings
inner join {{ ref('rankpack', 'comparison_scores') }} as scores
    on findings.comparison_id = scores.comparison_id and findings.measure = scores.measure
inner join {{ ref('rankpack', 'study_comparisons') }} as comparisons on findings.comparison_id = comparisons.comparison_id
inner join {{ ref('rankpack', 'study_measures') }} as measures on findings.measure = measures.measure
left join {{ ref('rankpack', 'ranking_measures') }} as families on findings.measure = families.measure
where
    findings.branch is null
    and (
        findings.measure in ('Coverage', 'PackedGain')
        or (measures.kind = 'ranking' and (comparisons.design in ('reranking', 'system') or measures.measure_no = 1))
    )
qualify result_no = 1 or measures.kind = 'context'
