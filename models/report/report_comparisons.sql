-- One row per declared comparison, in the order in which the report tells them: the invalid ones
-- first, the sweeps' last. Twenty are `detailed`. Of more, the gated ones and those of the best arms lead.
{{ config(meta={'skip_without': 'study_comparisons'}) }}

with means as (
    select scores.arm_id, round(scores.value, 9) as value
    from {{ ref('rankpack', 'arm_scores') }} as scores
    inner join {{ ref('rankpack', 'primary_measure') }} as primary_measure on scores.measure = primary_measure.measure
),

declared as (
    select
        verdicts.comparison_id, verdicts.baseline, verdicts.treatment, verdicts.valid, verdicts.comparison_no,
        verdicts.comparison_id in (select gates.comparison_id from {{ declared('gates') }} as gates) as gated,
        verdicts.sweep is not null as of_sweep,
        greatest(baseline.value, treatment.value) as higher,
        least(baseline.value, treatment.value) as lower,
        count(*) over () <= 20 as all_fit
    from {{ ref('rankpack', 'comparison_verdicts') }} as verdicts
    left join means as baseline on verdicts.baseline = baseline.arm_id
    left join means as treatment on verdicts.treatment = treatment.arm_id
    where verdicts.branch is null
),

placed as (
    select
        comparison_id, baseline, treatment,
        cast(row_number() over (
            order by
                valid asc, of_sweep asc, if(all_fit, comparison_no, 0) asc, gated desc,
                higher desc nulls last, lower desc nulls last, comparison_no asc
        ) as bigint) as place
    from declared
)

select comparison_id, baseline, treatment, place, place <= 20 as detailed
from placed
