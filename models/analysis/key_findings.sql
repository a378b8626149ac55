-- One row per valid declared comparison and measure that its conclusion states, with its finding.
{{ config(meta={'skip_without': 'study_comparisons'}) }}

select
    stated.comparison_id, stated.measure, stated.result_no,
    upper(substr(findings.reason, 1, 1)) || substr(findings.reason, 2) || '.' as caution,
    findings.finding as movement,
    coalesce(measures.family = 'nDCG' and stated.treatment >= 1 - 1e-9, false) as is_perfect
from {{ ref('rankpack', 'stated_measures') }} as stated
inner join {{ ref('rankpack', 'findings') }} as findings
    on stated.comparison_id = findings.comparison_id and stated.measure = findings.measure
left join {{ ref('rankpack', 'ranking_measures') }} as measures on stated.measure = measures.measure
