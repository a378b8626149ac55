{#- The tables that scores alone read. They are checked without the others. -#}
{% macro scoring_tables() %}{{ return(['runs', 'gains', 'arms', 'measures', 'run_cards', 'settings']) }}{% endmacro %}


{#- What the contract alone says is wrong with a table: bad cells, and one key with two rows.
    Repeats in runs are left to the proof's `unique` check. -#}
{% macro row_problems(table) -%}
{%- set spec = input_contract(table) -%}
{%- set key -%}
    concat_ws(', ', {% for name in spec.key -%}
        '{{ name }} ' || {{ "nullif(version, 'base')" if name == 'version' else name }},
    {%- endfor %} {{ 'null' if spec.key else "'its one row'" }})
{%- endset -%}
{%- set faults = [] -%}
{%- for name, kind in spec.columns.items() -%}
    {%- set shown = "'" ~ name ~ " is ' || cast(" ~ name ~ " as string)" -%}
    {%- if name in spec.required -%}
        {%- do faults.append((name ~ ' is null', literal(name ~ ' is blank or missing'),
            'Fill it in, or remove the row.')) -%}
    {%- endif -%}
    {%- if kind == 'score' -%}
        {%- do faults.append(('isnan(' ~ name ~ ')', shown, 'Give a number.')) -%}
    {%- elif kind == 'number' -%}
        {%- do faults.append((name ~ ' not between -1e100 and 1e100', shown, 'Give a finite number, within 1e100 of 0.')) -%}
    {%- elif kind == 'whole' -%}
        {%- do faults.append((name ~ ' < 0 or ' ~ name ~ ' > 1e12 or ' ~ name ~ ' != floor(' ~ name ~ ')',
            shown, 'Give a whole number from 0 up to 10^12.')) -%}
    {%- elif kind == 'vector' -%}
        {%- do faults.append(('not coalesce(' ~ squared_length(name) ~ ' <= 1e200, ' ~ name ~ ' is null)',
            literal(name ~ ' holds a blank, NaN or an infinity'), 'Give finite numbers, in a vector no longer than 1e100.')) -%}
        {%- do faults.append((squared_length(name) ~ ' <= 1e-200',
            literal(name ~ ' is empty or all zeros, so it has no cosine'), 'Embed the passage again.')) -%}
    {%- elif kind in ('word', 'verdict') -%}
        {%- do faults.append((name ~ " not in ('" ~ spec.words[name] | join("', '") ~ "')",
            "'unknown " ~ name ~ " ' || " ~ name, 'Use one of: ' ~ spec.words[name] | join(', ') ~ '.')) -%}
    {%- endif -%}
{%- endfor -%}

{%- if faults %}
select
    '{{ table }}' as input_table,
    {{ key }} as row_key,
    case {% for test, cause, _ in faults %} when {{ test }} then {{ cause }}{% endfor %} end as cause,
    case {% for test, _, remedy in faults %} when {{ test }} then {{ literal(remedy) }}{% endfor %} end as remedy
from {{ input(table) }} as given
where {{ faults | map('first') | join(' or ') }}
{%- endif %}
{%- set values = spec.columns | reject('in', spec.key + ['row_no']) | list %}
{%- if table != 'runs' and values %}
{{ 'union all' if faults }}
select
    '{{ table }}' as input_table,
    {{ key }} as row_key,
    'conflicting rows: one key has different values' as cause,
    'Keep one row{{ ", or put the other in a named version" if "version" in spec.key }}.
    {{- " Give judgments by subtopic as subtopics." if table == "gains" }}' as remedy
from (
    select distinct
    {%- for name in spec.key + values %}
        {{ 'hash(' ~ name ~ ')' if spec.columns[name] == 'vector' else name }}{{ ',' if not loop.last }}
    {%- endfor %}
    from {{ input(table) }} as given
    {%- if 'vector' in spec.columns.values() %}
    {%- set hashed = 'hash(' ~ spec.key | join(', ') ~ ')' %}
    where {{ hashed }} in (select {{ hashed }} from {{ input(table) }} as keyed group by 1 having count(*) > 1)
    {%- endif %}
) as once
{% if spec.key %}group by {{ spec.key | join(', ') }}{% endif %}
having count(*) > 1
{%- endif %}
{%- endmacro %}
