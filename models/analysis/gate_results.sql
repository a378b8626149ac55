-- One row per gate and limit that it sets, read in the measure's better direction. A limit that
-- cannot be evaluated is not met.
{{ config(meta={'skip_without': 'study_comparisons'}) }}

with gates as (
    select
        gates.*, verdicts.valid,
        scores.delta * nullif(measures.better, 0) / if(measures.summary = 'sum', scores.topics, 1) as gain,
        if(measures.better != 0 and scores.topics > 0, abs(coalesce(scores.worst_delta, 0)), null) as loss,
        scores.worst_topic_id, tests.p_adjusted,
        case
            when not verdicts.valid then 'the comparison is invalid'
            when scores.delta is null then 'the comparison has no delta for this measure'
            when measures.better = 0 then 'neither more nor less of this measure is better'
        end as obstacle
    from {{ ref('rankpack', 'stg_gates') }} as gates
    left join {{ ref('rankpack', 'comparison_verdicts') }} as verdicts on gates.comparison_id = verdicts.comparison_id
    left join {{ ref('rankpack', 'study_measures') }} as measures on gates.measure = measures.measure
    left join {{ ref('rankpack', 'comparison_scores') }} as scores
        on gates.comparison_id = scores.comparison_id and gates.measure = scores.measure
    left join {{ ref('rankpack', 'significance') }} as tests
        on gates.comparison_id = tests.comparison_id and gates.measure = tests.measure and tests.decides
),

limits as (
    select
        comparison_id, measure, 'min_gain' as criterion, min_gain as threshold, gain as observed,
        gain >= min_gain - 1e-9 as met,
        coalesce(obstacle, 'the mean gain is ' || {{ decimal_text('gain', '+') }}) as detail
    from gates
    union all
    select
        comparison_id, measure, 'max_topic_loss', max_topic_loss, loss,
        loss <= max_topic_loss + 1e-9,
        coalesce(obstacle, 'topic ' || worst_topic_id || ' loses ' || {{ decimal_text('loss') }}, 'no topic loses')
    from gates
    union all
    -- With no min_gain to say otherwise, a significant loss does not meet max_p.
    select
        comparison_id, measure, 'max_p', max_p, p_adjusted,
        p_adjusted <= max_p and (min_gain is not null or coalesce(gain >= 0, true)),
        coalesce(
            'the adjusted p is ' || {{ decimal_text('p_adjusted') }} || if(gain < 0, ', for a loss', ''),
            obstacle, 'there is no p-value'
        )
    from gates
)

select comparison_id, measure, criterion, threshold, observed, coalesce(met, false) as met, detail
from limits
where threshold is not null
