-- One row per valid declared comparison and measure that its conclusion states. The lead is the
-- primary measure where the order or the system changed, and a context measure otherwise. A sweep's
-- choice among packers is here too, since missing labels bear on it as on any other.
{{ config(meta={'skip_without': 'study_comparisons'}) }}

select
    scores.comparison_id, scores.measure, scores.treatment, scores.delta, scores.topics,
    cast(row_number() over (
        partition by scores.comparison_id
        order by (measures.kind = 'ranking') = (comparisons.design in ('reranking', 'system')) desc, measures.measure_no asc
    ) as bigint) as result_no
from {{ ref('rankpack', 'comparison_scores') }} as scores
inner join {{ ref('rankpack', 'study_comparisons') }} as comparisons on scores.comparison_id = comparisons.comparison_id
inner join {{ ref('rankpack', 'study_measures') }} as measures on scores.measure = measures.measure
where
    scores.branch is null
    and (
        scores.measure in ('Coverage', 'PackedGain')
        or (measures.kind = 'ranking' and (comparisons.design in ('reranking', 'system') or measures.measure_no = 1))
    )
qualify result_no = 1 or measures.kind = 'context'
union all
select verdicts.comparison_id, sweeps.measure, null, sweeps.delta, sweeps.topics, 1
from {{ ref('rankpack', 'sweep_choices') }} as sweeps
inner join {{ ref('rankpack', 'comparison_verdicts') }} as verdicts on sweeps.sweep = verdicts.sweep
where verdicts.valid and sweeps.measure in ('Coverage', 'PackedGain')
