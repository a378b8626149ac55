-- One row per declared comparison, named version and measure that both have.
{{ config(meta={'skip_without': 'study_comparisons'}) }}

select
    base.comparison_id, versions.version, versions.kind, base.measure,
    base.delta as base_delta,
    branch.delta,
    case
        when sign(base.delta) = sign(branch.delta) then 'holds'
        when branch.delta = 0 then 'vanishes'
        when base.delta = 0 then 'appears'
        else 'reverses'
    end as verdict
from {{ ref('rankpack', 'comparison_scores') }} as branch
inner join {{ ref('rankpack', 'comparison_verdicts') }} as verdicts on branch.comparison_id = verdicts.comparison_id
inner join {{ ref('rankpack', 'stg_versions') }} as versions on branch.branch = versions.version
inner join {{ ref('rankpack', 'comparison_scores') }} as base
    on verdicts.declared_id = base.comparison_id and branch.measure = base.measure
