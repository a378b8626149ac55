{#- Aggregate: a sum taken smallest first, so that it is the same to the last bit on any number
    of threads and on either engine. -#}
{% macro steady_sum(value) %}{{ total(collect('cast(coalesce(' ~ value ~ ', 0) as double)')) }}{% endmacro %}

{#- A share that is 0 where there is nothing to share. -#}
{% macro ratio(part, whole) %}coalesce(({{ part }}) / nullif({{ whole }}, 0), 0){% endmacro %}

{#- trec_eval's floor keeps a zero from swallowing a geometric mean. -#}
{% macro floored_log(value) %}ln(greatest({{ value }}, 1e-5)){% endmacro %}

{#- A measure over topics, from the sorted list of its scores and its `summary`. -#}
{% macro summary_of(list, summary) -%}
case {{ summary }}
    when 'sum' then {{ total(list) }}
    when 'geometric' then exp({{ total(each(list, 'term', floored_log('term'))) }} / {{ size(list) }})
    else {{ total(list) }} / {{ size(list) }}
end
{%- endmacro %}

{#- Aggregate: the same from rows. The query must group by `summary`. -#}
{% macro over_topics(value, summary) %}{{ summary_of(collect('cast(' ~ value ~ ' as double)'), summary) }}{% endmacro %}

{#- Treatment minus baseline; within 1e-9 it is zero. -#}
{% macro difference(treatment, baseline) -%}
case when abs({{ treatment }} - {{ baseline }}) <= 1e-9 then 0 else {{ treatment }} - {{ baseline }} end
{%- endmacro %}

{#- Relevant is a gain above 0, or at least `rel` where that is set. Unjudged is not relevant. -#}
{% macro is_relevant(gain, rel) %}coalesce({{ gain }} >= {{ rel }}, {{ gain }} > 0, false){% endmacro %}

{#- A run row's worth, highest first: its score, or its rank where the run has no scores. -#}
{% macro merit(row, ranking) %}coalesce({{ row }}.score * {{ ranking }}.score_sign, -{{ row }}.rank){% endmacro %}

{#- How the system itself listed rows of equal merit, lowest first. -#}
{% macro listing(row, ranking) %}case when {{ ranking }}.cuts_by_rank then coalesce({{ row }}.rank, 1e300) else 0 end{% endmacro %}

{#- Aggregate: the group's first three texts, and how many more there are. -#}
{% macro some_of(text) -%}
concat_ws(', '{% for place in [1, 2, 3] %}, {{ item(collect(text), place) }}{% endfor %})
|| case when count(*) > 3 then ' and ' || cast(count(*) - 3 as string) || ' more' else '' end
{%- endmacro %}

{#- The decimals that show a number: `places`, or two digits of one that would then read as zero. -#}
{% macro places_for(value, places=4) -%}
cast(case
    when abs({{ value }}) * power(10, {{ places }}) < 1 and abs({{ value }}) > 1e-9 then 1 - floor(log10(abs({{ value }})))
    else {{ places }}
end as int)
{%- endmacro %}

{#- A number in a sentence. Spark would print the word null. -#}
{% macro decimal_text(value, sign='', places=4) -%}
if({{ value }} is null, null, printf({{ "if(" ~ value ~ " = 0, '%.', '%+.')" if sign else "'%.'" }} || cast({{ places_for(value, places) }} as string) || 'f', ({{ value }}) * (1 + 1e-12)))
{%- endmacro %}

{#- A list of texts in a sentence, as in "a, b and c". Past five, the rest are counted. -#}
{% macro in_words(list, link='and') -%}
{%- set count = size(list) -%}
case when {{ count }} > 0 then concat_ws(
    ' {{ link }} ',
    nullif(concat_ws(', '{% for place in [1, 2, 3, 4] %}, if({{ count }} > {{ place }}, {{ item(list, place) }}, null){% endfor %}), ''),
    if({{ count }} > 5, cast({{ count }} - 4 as string) || ' more', {{ item(list, count) }})
) end
{%- endmacro %}

{#- A count in a sentence, such as "1 topic" or "2 topics". -#}
{% macro counted(count, noun) -%}
printf('%,d', cast({{ count }} as bigint)) || case when {{ count }} = 1 then ' {{ noun }}' else ' {{ noun }}s' end
{%- endmacro %}

{#- Only DuckDB runs the Python models in steps/solvers/. -#}
{% macro has_solvers() %}{{ return(target.type == 'duckdb') }}{% endmacro %}

{#- A number as a person would type it: 2, not 2.0. -#}
{% macro number_text(value) -%}
if({{ value }} = try_cast({{ value }} as bigint), cast(try_cast({{ value }} as bigint) as string), cast({{ value }} as string))
{%- endmacro %}

{#- The weight of a list of claims, given by number, among a topic's `weights`. -#}
{% macro claim_weight(claim_nos, weights) -%}
{{ total('array_sort(' ~ each(claim_nos, 'claim_no', item(weights, 'claim_no')) ~ ')') }}
{%- endmacro %}

{#- The standard error of a sorted list's mean; null with one topic or no variance. -#}
{% macro standard_error_of(list, mean) -%}
if(
    {{ item(list, size(list)) }} - {{ item(list, 1) }} > 1e-9,
    sqrt({{ total(each(list, 'term', 'power(term - ' ~ mean ~ ', 2)')) }} / ({{ size(list) }} - 1) / {{ size(list) }}),
    null
)
{%- endmacro %}

{#- Aggregate: a mean by the topics' weights; null without them. -#}
{% macro weighted_mean(value, weight) -%}
{{ total(collect(weight ~ ' * ' ~ value)) }} / nullif({{ total(collect(weight)) }}, 0)
{%- endmacro %}

{#- Aggregates over topic_deltas as `deltas`: each side's sorted scores, and the topics by outcome. -#}
{% macro compared_over_topics() -%}
{{ collect('deltas.baseline') }} as baseline_scores,
{{ collect('deltas.treatment') }} as treatment_scores,
count(if(deltas.outcome = 'gain', 1, null)) as gains,
count(if(deltas.outcome = 'unchanged', 1, null)) as unchanged,
count(if(deltas.outcome = 'regression', 1, null)) as regressions,
count(*) as topics
{%- endmacro %}

{#- The primary measure's cutoff. -#}
{% macro k() %}(select max(primary_measure.k) from {{ ref('rankpack', 'primary_measure') }} as primary_measure){% endmacro %}

{#- The highest base label: the most that a missing one could be. -#}
{% macro top_gain() %}(select max(gains.gain) from {{ ref('rankpack', 'stg_gains') }} as gains where gains.version = 'base'){% endmacro %}

{#- One row per end of a comparison's range and topic: how many open labels it grants the top gain. -#}
{% macro granted_labels() -%}
(
    select comparison_no, bound as ordering, topic_id, count(*) as granted from {{ ref('rankpack', 'unjudged_tops') }}
    where bound is not null
    group by comparison_no, bound, topic_id
)
{%- endmacro %}

{#- What a gain is worth to a `measure`'s DCG: its mapped value if there is one, else by the convention. -#}
{% macro gain_worth(gain, measure) -%}
greatest(0, coalesce(
    {{ item(measure ~ '.mapped_worths', 'nullif(array_position(' ~ measure ~ '.mapped_gains, ' ~ gain ~ '), 0)') }},
    if({{ measure }}.dcg = 'exp-log2', power(2, {{ gain }}) - 1, {{ gain }}),
    0
))
{%- endmacro %}
