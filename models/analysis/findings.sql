-- One row per valid comparison and measure: what the difference amounts to, and the words for it.
-- This is the only place that judges a difference.
{{ config(meta={'skip_without': 'study_comparisons'}) }}
{% set level = '5e-2' %}

with tested as (
    select
        scores.comparison_id, scores.measure, scores.branch, scores.baseline, scores.treatment, scores.topics,
        measures.better, scores.delta as base_delta,
        samples.audit is not null as is_audited,
        if(samples.audit is null, scores.delta, samples.mean * samples.interval_scale) as delta,
        scores.unchanged = scores.topics and samples.mean = 0 and samples.standard_error is null as is_level,
        samples.standard_error is null as is_constant, samples.test, samples.freedom, samples.topics as tested_topics,
        samples.standard_error * samples.interval_scale as standard_error,
        tests.p_value, tests.p_adjusted, tests.direction, tests.family_size,
        coalesce(tests.ci_low, t.ci_low) as ci_low,
        coalesce(tests.ci_high, t.ci_high) as ci_high,
        case
            when measures.kind = 'context' and comparisons.rules_differ then comparisons.label_reader
        end as label_reader
    from {{ ref('rankpack', 'comparison_scores') }} as scores
    inner join {{ ref('rankpack', 'study_comparisons') }} as comparisons on scores.comparison_id = comparisons.comparison_id
    inner join {{ ref('rankpack', 'study_measures') }} as measures on scores.measure = measures.measure
    inner join {{ ref('rankpack', 'paired_samples') }} as samples
        on scores.comparison_id = samples.comparison_id and scores.measure = samples.measure and samples.decides
    left join {{ ref('rankpack', 'significance') }} as tests
        on scores.comparison_id = tests.comparison_id and scores.measure = tests.measure and tests.decides
    left join {{ ref('rankpack', 'significance') }} as t
        on scores.comparison_id = t.comparison_id and scores.measure = t.measure and t.test = 't' and samples.audit is null
),

judged as (
    select
        *,
        case
            when is_level then 'level'
            when label_reader is not null then 'oracle'
            when not coalesce(p_adjusted <= {{ level }} and direction = sign(delta) and delta != 0, false) then 'unclear'
            else if(delta > 0, 'rose', 'fell')
        end as finding,
        ({{ t_quantile('tested.freedom') }} + {{ t_quantile('tested.freedom', 0.8) }}) * standard_error as detectable,
        -- The normal distribution's 1.96 + 0.84, and the two more topics that Student's t then needs.
        try_cast(ceil(topics * power(2.8015852e0 * standard_error / nullif(if(is_audited, 0, delta), 0), 2) + 1.95e0) as bigint)
            as topics_needed
    from tested
),

placed as (
    select *, {{ places_for('delta', 'if(greatest(abs(baseline), abs(treatment)) > 15e-1, 2, 4)') }} as places from judged
),

spelt as (
    select
        *,
        if(
            is_audited,
            'by an audit of ' || cast(tested_topics as string) || ' topics',
            'from ' || {{ decimal_text('baseline', '', 'places') }} || ' to ' || {{ decimal_text('treatment', '', 'places') }}
        ) as move,
        if(
            is_audited, 'The unaudited labels alone give ' || {{ decimal_text('base_delta', '+', 'places') }} || '.', null
        ) as unaudited,
        {{ decimal_text('delta', '+', 'places') }} as change,
        '95% interval ' || {{ decimal_text('ci_low', '+', 'places') }} || ' to ' || {{ decimal_text('ci_high', '+', 'places') }}
            as bounds,
        'adjusted p ' || if(p_adjusted < 1e-4, '< 0.0001', {{ decimal_text('p_adjusted') }}) as chance,
        case
            when finding != 'unclear' then null
            when topics = 1 then 'one topic cannot show that it generalises'
            when p_adjusted is null then 'the ' || test || ' test was not run'
            when direction = -sign(delta) and delta != 0 then 'the ' || test || ' test points against the mean'
            when is_constant and ci_low is null and p_value > {{ level }}
                then cast(tested_topics as string) || ' topics can all move one way by chance'
            when not coalesce(ci_low > 0 or ci_high < 0, false) then null
            when p_value <= {{ level }}
                then 'its interval leaves out zero, but not after allowing for '
                || cast(family_size as string) || ' comparisons'
            else 'its interval leaves out zero, but the ' || test || ' test decides, and cannot rule out chance'
        end as reason,
        'These topics could show a change of ' || {{ decimal_text('detectable', '', 'places') }}
        || coalesce('; one this size would take about ' || cast(topics_needed as string) || ' topics', '') || '.' as reach
    from placed
)

select
    comparison_id, measure, finding, delta, ci_low, ci_high, p_adjusted,
    case finding
        when 'level' then 'No topic changed in ' || measure || '.'
        when 'oracle'
            then 'No packer without the labels can expect this, since ' || label_reader
            || ' reads the claims that it is scored on: '
            || measure || ' goes ' || move || ' (' || change || ').'
        when 'unclear'
            then concat_ws(
                ' ',
                'No clear change in ' || measure || ', ' || move || ' (' || concat_ws('; ', change, bounds, chance) || ')'
                || coalesce(': ' || reason, '') || '.',
                if(direction = -sign(delta), null, reach),
                unaudited
            )
        else concat_ws(' ', measure, finding, move, '(' || concat_ws('; ', change, bounds, chance) || ').', unaudited)
    end as sentence,
    branch, detectable, topics_needed,
    case finding
        when 'level' then 'No topic changed in ' || measure
        when 'oracle' then 'No packer without the labels can expect this change in ' || measure || ' (' || change || ')'
        when 'unclear' then 'No clear change in ' || measure || ' (' || change || ')'
        else measure || ' ' || finding || ' by ' || substr(change, 2) || if(better < 0, ' (less is better)', '')
    end || if(is_audited, ', ' || move, '') as brief,
    reason, test, direction
from spelt
