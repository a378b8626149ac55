-- One row per valid declared comparison and its lead measure, and Coverage: where the mean delta
-- could go once the missing labels are settled.
{{ config(meta={'skip_without': 'study_comparisons'}) }}

with contexts as (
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
        {{ difference('coalesce(rankings.low, stated.delta - contexts.fall, stated.delta)', 0) }} as low,
        {{ difference('coalesce(rankings.high, stated.delta + contexts.rise, stated.delta)', 0) }} as high
    from {{ ref('rankpack', 'stated_measures') }} as stated
    {% for name, model in {'rankings': ref('rankpack', 'ranking_ranges'), 'contexts': 'contexts'}.items() %}
        left join {{ model }} as {{ name }}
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
        when low = high
            then 'The ' || {{ counted('open', 'missing label') }} || ' would favour neither arm on ' || measure || '.'
        else {{ counted('open', 'missing label') }} || ' could put the change in ' || measure || ' anywhere from '
            || {{ decimal_text('least(low, high)', '+') }} || ' to ' || {{ decimal_text('greatest(low, high)', '+') }} || '.'
    end as sentence
from ranges
