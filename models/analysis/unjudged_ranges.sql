-- One row per valid declared comparison and its lead measure, and Coverage: where the mean delta
-- could go once the missing labels are settled.
{{ config(meta={'skip_without': 'study_comparisons'}) }}

with scores as (
    select * from {{ ref('rankpack', 'task_scores') }} where measure_no = 1
),

-- Each arm's primary score in each topic, when the open labels fall the baseline's way and the treatment's.
{% for side in ['baseline', 'treatment'] %}
    {{ side }} as (
        select
            comparisons.comparison_no, ranked.topic_id,
            coalesce(low.value, ranked.value) as low,
            coalesce(high.value, ranked.value) as high
        from {{ ref('rankpack', 'study_comparisons') }} as comparisons
        inner join scores as ranked on comparisons.{{ side }}_scoring_id = ranked.scoring_id and ranked.ordering = 'ranked'
        {% for bound in ['low', 'high'] %}
            left join scores as {{ bound }}
                on
                    comparisons.comparison_no = {{ bound }}.comparison_no and {{ bound }}.ordering = '{{ bound }}'
                    and ranked.scoring_id = {{ bound }}.scoring_id and ranked.topic_id = {{ bound }}.topic_id
        {% endfor %}
        where comparisons.branch is null and comparisons.sweep is null
    ),
{% endfor %}

unjudged as (
    select comparison_no, topic_id, count(*) as candidates from {{ ref('rankpack', 'unjudged_tops') }}
    group by comparison_no, topic_id
),

ends as (
    select
        baseline.comparison_no,
        {% for bound in ['low', 'high'] %}
            {{ collect('baseline.' ~ bound) }} as baseline_{{ bound }},
            {{ collect('treatment.' ~ bound) }} as treatment_{{ bound }},
        {% endfor %}
        sum(unjudged.candidates) as open
    from baseline
    inner join treatment on baseline.comparison_no = treatment.comparison_no and baseline.topic_id = treatment.topic_id
    left join unjudged on baseline.comparison_no = unjudged.comparison_no and baseline.topic_id = unjudged.topic_id
    group by baseline.comparison_no
),

rankings as (
    select
        comparisons.comparison_id, measures.measure,
        {% for bound in ['low', 'high'] %}
            {{ summary_of('ends.treatment_' ~ bound, 'measures.summary') }}
            - {{ summary_of('ends.baseline_' ~ bound, 'measures.summary') }} as {{ bound }},
        {% endfor %}
        ends.open,
        -- The two cases grant only the top gain.
        {{ skips_unjudged('measures') }} as skips_unjudged
    from ends
    inner join {{ ref('rankpack', 'study_comparisons') }} as comparisons on ends.comparison_no = comparisons.comparison_no
    inner join {{ ref('rankpack', 'ranking_measures') }} as measures on measures.measure_no = 1
    where comparisons.branch is null
),

contexts as (
    select
        comparison_id, measure,
        sum({{ size('candidates') }}) as open,
        {{ steady_sum('rise') }} as rise,
        {{ steady_sum('fall') }} as fall
    from {{ ref('rankpack', 'open_supports') }}
    group by comparison_id, measure
),

ranges as (
    select
        stated.comparison_id, stated.measure, stated.result_no,
        cast(coalesce(rankings.open, contexts.open, 0) as bigint) as open,
        not coalesce(rankings.skips_unjudged and rankings.open > 0, false) as is_bounded,
        {{ difference('coalesce(rankings.low, stated.delta - contexts.fall, stated.delta)', 0) }} as low,
        {{ difference('coalesce(rankings.high, stated.delta + contexts.rise, stated.delta)', 0) }} as high
    from {{ ref('rankpack', 'stated_measures') }} as stated
    {% for name in ['rankings', 'contexts'] %}
        left join {{ name }}
            on stated.comparison_id = {{ name }}.comparison_id and stated.measure = {{ name }}.measure
    {% endfor %}
    where
        stated.measure = 'Coverage' or (stated.result_no = 1 and (
            stated.measure = 'PackedGain' or stated.measure in (
                -- Hole counts the missing labels themselves.
                select measures.measure from {{ ref('rankpack', 'ranking_measures') }} as measures
                where measures.measure_no = 1 and measures.family != 'Hole'
            )
        ))
)

select
    comparison_id, measure, open, low, high,
    open > 0 and least(low, high) <= 0 and greatest(low, high) >= 0 as can_reverse,
    case
        when open = 0 then 'No missing label bears on the change in ' || measure || '.'
        when not is_bounded
            then measure || ' passes over what is not judged, so ' || {{ counted('open', 'missing label') }}
            || ' near the top could move the change either way.'
        when low = high
            then 'The ' || {{ counted('open', 'missing label') }} || ' would favour neither arm on ' || measure || '.'
        else {{ counted('open', 'missing label') }} || ' could put the change in ' || measure || ' anywhere from '
            || {{ decimal_text('least(low, high)', '+') }} || ' to ' || {{ decimal_text('greatest(low, high)', '+') }} || '.'
    end as sentence,
    is_bounded
from ranges
