-- One row per valid declared comparison and measure that its conclusion states, in a sentence. The
-- lead is the primary measure where the order or the system changed, and a context measure otherwise.
{{ config(meta={'skip_without': 'study_comparisons'}) }}

with chosen as (
    select
        scores.*, measures.convention, measures.better, verdicts.design,
        row_number() over (
            partition by scores.comparison_id
            order by (measures.kind = 'ranking') = (verdicts.design in ('reranking', 'system')) desc, measures.measure_no asc
        ) as result_no
    from {{ ref('rankpack', 'comparison_scores') }} as scores
    inner join {{ ref('rankpack', 'comparison_verdicts') }} as verdicts on scores.comparison_id = verdicts.comparison_id
    inner join {{ ref('rankpack', 'study_measures') }} as measures on scores.measure = measures.measure
    where
        scores.branch is null
        and (
            scores.measure in ('Coverage', 'PackedGain')
            or (measures.kind = 'ranking' and (verdicts.design in ('reranking', 'system') or measures.measure_no = 1))
        )
    qualify result_no = 1 or measures.kind = 'context'
)

select
    chosen.comparison_id, chosen.measure, chosen.result_no, chosen.convention, chosen.delta,
    chosen.measure || case
        when chosen.delta = 0 then ' stayed at ' || {{ decimal_text('chosen.baseline') }}
        else
            if(chosen.delta > 0, ' rose from ', ' fell from ') || {{ decimal_text('chosen.baseline') }}
            || ' to ' || {{ decimal_text('chosen.treatment') }}
    end as movement,
    coalesce(chosen.delta != 0 and tests.p_adjusted > 5e-2, false) as is_unclear,
    concat_ws(
        '; ',
        {{ decimal_text('chosen.delta', '+') }},
        '95% interval ' || {{ decimal_text('tests.ci_low', '+') }} || ' to ' || {{ decimal_text('tests.ci_high', '+') }},
        'adjusted p ' || if(tests.p_adjusted < 1e-4, '< 0.0001', {{ decimal_text('tests.p_adjusted') }}),
        chosen.evidence || ' evidence'
    ) as statistics,
    {{ counted('chosen.gains', 'topic') }} || ' gained, ' || cast(chosen.unchanged as string) || ' did not change and '
    || cast(chosen.regressions as string) || ' regressed'
    || coalesce('; the worst is ' || chosen.worst_topic_id || ' (' || {{ decimal_text('chosen.worst_delta', '+') }} || ')', '')
        as spread,
    case
        when chosen.topics = 1 then 'One topic cannot show that this generalises.'
        when is_unclear then 'These topics do not tell that difference from chance.'
    end as caution
from chosen
left join {{ ref('rankpack', 'significance') }} as tests
    on chosen.comparison_id = tests.comparison_id and chosen.measure = tests.measure and tests.decides
