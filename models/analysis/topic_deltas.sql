-- One row per valid comparison, topic and measure that both arms have.
{{ config(meta={'skip_without': 'study_comparisons'}) }}

with paired as (
    select
        verdicts.comparison_id, baseline.topic_id, baseline.measure, measures.better, verdicts.evidence, verdicts.branch,
        baseline.value as baseline,
        treatment.value as treatment,
        {{ difference('treatment.value', 'baseline.value') }} as delta
    from {{ ref('rankpack', 'comparison_verdicts') }} as verdicts
    inner join {{ ref('rankpack', 'topic_scores') }} as baseline on verdicts.baseline = baseline.arm_id
    inner join {{ ref('rankpack', 'topic_scores') }} as treatment
        on
            verdicts.treatment = treatment.arm_id and baseline.topic_id = treatment.topic_id
            and baseline.measure = treatment.measure
    inner join {{ ref('rankpack', 'study_measures') }} as measures on baseline.measure = measures.measure
    where
        -- A sweep's choice is judged on held-out topics, in sweep_choices, and never in sample.
        verdicts.valid and verdicts.sweep is null
        -- A run that lists only its top n settles only the measures that look no further.
        and (verdicts.listed_top is null or (measures.cutoff <= verdicts.listed_top and not measures.judged_only))
)

select
    comparison_id, topic_id, measure, baseline, treatment, delta,
    case
        when delta = 0 then 'unchanged'
        when better = 0 then 'changed'
        else if(delta * better > 0, 'gain', 'regression')
    end as outcome,
    evidence, branch
from paired
