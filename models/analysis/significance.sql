-- One row per valid comparison, measure and test. Holm's correction runs over the declared
-- comparisons of a measure, and over each version's branches apart.
{{ config(meta={'skip_without': 'study_comparisons'}) }}

with tested as (
    select
        samples.comparison_id, samples.measure, samples.test, samples.decides, samples.branch,
        {% if has_solvers() %}
            tests.p_value,
            tests.ci_low * samples.interval_scale as ci_low,
            tests.ci_high * samples.interval_scale as ci_high
        {% else %}
            {% set margin = spark_t_quantile('samples.topics') ~ ' * samples.standard_error' %}
            if(
                samples.standard_error is null, null,
                {{ spark_t_tails('samples.mean / samples.standard_error', 'greatest(samples.topics, 2)') }}
            ) as p_value,
            (samples.mean - {{ margin }}) * samples.interval_scale as ci_low,
            (samples.mean + {{ margin }}) * samples.interval_scale as ci_high
        {% endif %}
    from {{ ref('rankpack', 'paired_samples') }} as samples
    {% if has_solvers() %}
        left join {{ ref('rankpack', 'paired_tests') }} as tests
            on samples.comparison_id = tests.comparison_id and samples.measure = tests.measure and samples.test = tests.test
    {% else %}
        where samples.test = 't'
    {% endif %}
),

stepped as (
    select
        *,
        p_value * count(p_value) over (
            partition by measure, test, branch order by p_value nulls last, comparison_id
            rows between current row and unbounded following
        ) as step
    from tested
)

select
    comparison_id, measure, test, p_value,
    if(p_value is null, null, least(1, max(step) over (
        partition by measure, test, branch order by p_value nulls last, comparison_id rows unbounded preceding
    ))) as p_adjusted,
    ci_low, ci_high, decides, branch
from stepped
