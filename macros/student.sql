{#- Student's t. DuckDB has it from scipy. Spark cannot run the Python models, so there it comes from
    the Commons Math that Spark ships. -#}

{#- The t that has `share` (0.975 or 0.8) of the distribution below it; null with no freedom. -#}
{% macro t_quantile(freedom, share=0.975) -%}
{%- if has_solvers() -%}
(
    select student.quantile from {{ ref('rankpack', 't_quantiles') }} as student
    where student.freedom = {{ freedom }} and student.share = {{ share }}
)
{%- else -%}
{#- By halving. It is below 16 even with one degree of freedom. -#}
if({{ freedom }} < 1, null, {% call fold(series(52), '0d', 'low', 'step') -%}
    if({{ tails_on_spark('low + 16 / power(2, step)', freedom) }} > 2 - 2 * {{ share }}d, low + 16 / power(2, step), low)
{%- endcall %})
{%- endif -%}
{%- endmacro %}


{% macro tails_on_spark(t, freedom) -%}
{%- set freedom = 'greatest(' ~ freedom ~ ', 1d)' -%}
cast(try_reflect(
    'org.apache.commons.math3.special.Beta', 'regularizedBeta',
    {{ freedom }} / ({{ freedom }} + power({{ t }}, 2)), {{ freedom }} / 2, 0.5d
) as double)
{%- endmacro %}
