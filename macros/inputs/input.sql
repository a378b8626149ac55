{#- The only reader of inputs: a subquery with every declared column of `table`, typed and with
    its default. An absent column is null, and an absent table has no rows. -#}
{% macro input(table) -%}
{%- set spec = input_contract(table) -%}
{%- set source = input_source(table) -%}
(
    select
    {%- for name, kind in spec.columns.items() %}
        {%- set value = name if source.typed else typed_column(source.columns.get(name), kind) %}
        {%- if name == 'gain' and table != 'grades' and not source.typed and name in source.columns %}
            {%- set value = graded(source.columns[name], value) %}
        {%- endif %}
        {%- set value = 'lower(' ~ value ~ ')' if kind == 'word' else value %}
        {%- if name in spec.get('defaults', {}) %}
            {%- set value = 'coalesce(' ~ value ~ ', ' ~ literal(spec.defaults[name]) ~ ')' %}
        {%- endif %}
        {{ value }} as {{ name }}{{ ',' if not loop.last }}
    {%- endfor %}
    {% if source.relation %}from {{ source.relation }}{% else %}limit 0{% endif %}
)
{%- endmacro %}


{#- A table that has no versions to settle, as models read it: each row once, at its first place, with
    whole numbers as such. The guards refuse two rows with one key. -#}
{% macro declared(table) -%}
(
    select
    {%- for name, kind in input_contract(table).columns.items() %}
        {{ {'whole': 'try_cast(%s as bigint)', 'order': 'min(%s)'}.get(kind, '%s') | format(name) }} as {{ name }}
        {{- ',' if not loop.last }}
    {%- endfor %}
    from {{ input(table) }} as typed
    group by all
)
{%- endmacro %}


{#- One row per topic and dimension that slices it. The column topics.slice is the dimension `slice`. -#}
{% macro topic_slices() -%}
(
    select topic_id, dimension, value as slice from {{ input('slices') }} as given
    union
    select topic_id, 'slice' as dimension, slice from {{ input('topics') }} as given
    where slice is not null
)
{%- endmacro %}


{#- One row per chunk and its source, where sources are what is judged. A null topic means any topic. -#}
{% macro chunk_sources() -%}
(
    select distinct topic_id, candidate_id, source_id
    from {{ input('candidates') }} as given
    where
        version = 'base' and source_id is not null
        and exists (select 1 from {{ input('settings') }} as settings where settings.judged_unit = 'source')
)
{%- endmacro %}


{#- As in a file: the id 7.0 is 7 where its column holds numbers, and a single-precision 0.7 is 0.7. -#}
{% macro typed_column(column, kind) -%}
{%- set text = 'cast(' ~ column ~ ' as string)' -%}
{%- set type = 'lower(substr(typeof(' ~ column ~ '), 1, 5))' -%}
{%- if kind == 'vector' -%}
    {{ vector(column or 'null') }}
{%- elif column is none -%}
    {{ row_order() if kind == 'order' else 'cast(null as ' ~ sql_type(kind) ~ ')' }}
{%- elif kind == 'text' -%}
    nullif({{ text }}, '')
{%- elif kind == 'verdict' -%}
    {%- set word = 'lower(' ~ typed_column(column, 'id') ~ ')' -%}
    case
        when {{ word }} in ('t', 'yes', 'y', '1', '1.0') then 'true'
        when {{ word }} in ('f', 'no', 'n', '0', '0.0') then 'false'
        else {{ word }}
    end
{%- elif sql_type(kind) == 'string' -%}
    case
        when {{ type }} in ('doubl', 'float', 'decim') and try_cast({{ text }} as double) % 1 = 0
            then cast(try_cast({{ text }} as decimal(38, 0)) as string)
        {#- To see that there is nothing to trim is a third of the work. #}
        when ascii({{ text }}) between 33 and 126 and ascii(right({{ text }}, 1)) between 33 and 126 then {{ text }}
        else nullif(trim(both ' ' || chr(9) || chr(10) || chr(13) || chr(160) from {{ text }}), '')
    end
{%- elif kind == 'number' -%}
    if({{ type }} = 'float', cast({{ text }} as double), cast({{ column }} as double))
{%- else -%}
    cast({{ column }} as {{ sql_type(kind) }})
{%- endif -%}
{%- endmacro %}


{#- The gain that `grades` gives a column's word, or else its number. -#}
{% macro graded(column, number) -%}
{%- for word, gain in input_rows('grades') -%}
    {{ 'case' if loop.first }}
    when lower({{ typed_column(column, 'id') }}) = {{ literal(word | lower) }} then cast('{{ gain }}' as double)
    {{ 'else ' ~ number ~ ' end' if loop.last }}
{%- else -%}
    {{ number }}
{%- endfor -%}
{%- endmacro %}


{#- The rows of a table that says how to read the others. -#}
{% macro input_rows(table) %}
{% set given = execute and input_source(table).relation %}
{{ return(run_query('select * from ' ~ input(table) ~ ' as given').rows if given else []) }}
{% endmacro %}


{#- Where a table's rows are, and which columns they have: the loader's table, the relation in
    the var rankpack_<table>, or the seed. A seed is read from its file, as text, because the
    table that dbt loads has turned the id 007 into 7 and the id null into NULL. -#}
{% macro input_source(table) %}
{% if target.profile_name == 'rankpack' and project_name != 'rankpack' %}
    {{ exceptions.raise_compiler_error('Give your profile a name other than rankpack: under that'
        ~ " name, the package would build its tables into your project's own schema.") }}
{% endif %}
{% if target.profile_name == 'rankpack' and target.name == 'compile' %}
    {{ return({'relation': 'inputs.' ~ table, 'typed': true}) }}
{% endif %}

{% set source = {'relation': var('rankpack_' ~ table, none), 'typed': false, 'columns': {}} %}
{% if not execute %}{{ return(source) }}{% endif %}

{% set seed = graph.nodes.get('seed.rankpack.' ~ table) %}
{% if seed and not var('rankpack_runs', none) and not source.relation %}
    {% set path = seed.root_path ~ '/' ~ seed.original_file_path %}
    {% do source.update(relation='read_csv(' ~ literal(modules.re.sub('([*?[])', '[\\1]', path))
        ~ ", header = true, skip = 0, delim = ',', quote = '\"', escape = '\"', all_varchar = true)") %}
{% endif %}

{% if source.relation %}
    {% for name in get_columns_in_query('select * from ' ~ source.relation) %}
        {% do source.columns.update({name | lower: adapter.quote(name)}) %}
    {% endfor %}
    {% do source.update(columns=our_columns(table, source.columns)) %}
{% elif table in ('runs', 'gains') %}
    {{ exceptions.raise_compiler_error('rankpack has no ' ~ table ~ ': point the var rankpack_'
        ~ table ~ ' at a model or a source.') }}
{% endif %}
{{ return(source) }}
{% endmacro %}


{#- A relation's columns under the names that `column_names` gives them. -#}
{% macro our_columns(table, given) %}
{% set spec = input_contract(table) %}
{% set renamed = {} %}
{% for name, theirs in ([] if table == 'column_names' else input_rows('column_names')) %}
    {% if name in spec.columns and theirs | lower in given and (table, name) != ('runs', 'gain') %}
        {% do renamed.update({name: given[theirs | lower]}) %}
    {% endif %}
{% endfor %}
{% set columns = dict(given.items() | rejectattr(1, 'in', renamed.values() | list) | list, **renamed) %}

{% for name, words in spec.get('rivals', {}).items() if name not in columns %}
    {% for other in columns if other not in spec.columns %}
        {% if modules.re.search('(^|_)(' ~ words.split() | join('|') ~ ')$', other) %}
            {{ exceptions.raise_compiler_error(table ~ ' has the column ' ~ other ~ ', which could change the answer'
                ~ ' but is not read. Leave it out, or name it as one of: ' ~ spec.columns | join(', ') ~ '.') }}
        {% endif %}
    {% endfor %}
{% endfor %}
{{ return(columns) }}
{% endmacro %}
