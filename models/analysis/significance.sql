-- One row per valid comparison, measure and test. The correction runs over one family's declared
-- comparisons of a measure, and over each version's branches apart.
{{ config(meta={'skip_without': 'study_comparisons'}) }}
{% set by_t = "(samples.test = 't' or samples.audit is not null)" %}

with tested as (
    select
        samples.comparison_id, samples.measure, samples.test, samples.decides, samples.branch, samples.family,
        samples.correction, samples.mean, samples.interval_scale,
        coalesce(
            {% if has_solvers() %}
                tests.p_value,
            {% else %}
                if(samples.standard_error is null, null, {{ tails_on_spark('samples.mean / samples.standard_error', 'samples.freedom') }}),
            {% endif %}
            -- Where every topic moved by the same amount, this is the exact sign test.
            case
                when samples.standard_error is null and samples.topics > 1 and abs(samples.mean) > 1e-9
                    then power(5e-1, samples.topics - 1)
            end
        ) as p_value,
        cast(coalesce({{ 'tests.direction' if has_solvers() else 'null' }}, sign(round(samples.mean, 12))) as int) as direction,
        if(
            {{ by_t }}, {{ t_quantile('samples.freedom') }} * samples.standard_error,
            {{ 'tests.margin' if has_solvers() else 'null' }}
        ) as margin
    from {{ ref('rankpack', 'paired_samples') }} as samples
    {% if has_solvers() %}
        left join {{ ref('rankpack', 'paired_tests') }} as tests
            on samples.comparison_id = tests.comparison_id and samples.measure = tests.measure and samples.test = tests.test
    {% else %}
        where {{ by_t }}
    {% endif %}
),

{% set family = 'partition by measure, test, branch, family' %}
{% set in_order = family ~ ' order by p_value nulls last, comparison_id' %}
placed as (
    select *, count(p_value) over ({{ family }}) as family_size, row_number() over ({{ in_order }}) as place
    from tested
)

select
    comparison_id, measure, test, p_value,
    case
        when p_value is null then null
        when correction = 'holm' then least(1, max(p_value * (family_size - place + 1)) over (
            {{ in_order }} rows unbounded preceding
        ))
        when correction = 'bh' then min(p_value * family_size / place) over (
            {{ in_order }} rows between current row and unbounded following
        )
        else p_value
    end as p_adjusted,
    (mean - margin) * interval_scale as ci_low,
    (mean + margin) * interval_scale as ci_high,
    decides, branch, direction, family_size
from placed
