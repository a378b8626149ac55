{#- How DuckDB spells what the engines spell differently. phrases.sql says what each one means. -#}
{% macro default__dialect() %}
{{ return({
    'collect': 'list_sort(list({0}))',
    'collect_if': 'list({0}) filter (where {1})',
    'composed': 'nfc_normalize({0})',
    'each': 'list_transform({0}, lambda {1}: {2})',
    'empty_list': 'cast([] as {0}[])',
    'explode': 'unnest({0})',
    'field': '"{0}" := {1}',
    'fingerprint': 'cast(hash({0}) >> 24 as bigint)',
    'item': 'list_extract({0}, {1})',
    'join_text': 'array_to_string({0}, {1})',
    'keep': 'list_filter({0}, lambda {1}: {2})',
    'largest': 'list_max({0})',
    'list_of': 'list_value({0})',
    'pair_hash': 'hash({0}, {1})',
    'part': 'list_slice({0}, {1}, {2})',
    'previous': 'lag({0}) over ()',
    'record': 'struct_pack({0})',
    'row_order': 'row_number() over ()',
    'series': 'generate_series(1, {0})',
    'share_any': 'list_has_any({0}, {1})',
    'size': 'len({0})',
    'split': "string_split({0}, '{1}')",
    'squared_length': 'try(list_dot_product({0}, {0}))',
    'total': 'coalesce(list_sum({0}), 0)',
    'vector': 'cast({0} as double[])',
}) }}
{% endmacro %}


{#- Before version 2, DuckDB's state must have the type of the elements. So each is a record of a state
    and an element, and the step is rewritten to read its half. Those versions also mix up rows
    when the start is a constant, so it holds the first element. -#}
{% macro default__fold(list, start, state, name, step) -%}
{%- set step = modules.re.sub('(?<![\\w.])' ~ state ~ '\\b', state ~ '.state', step) -%}
{%- set step = modules.re.sub('(?<![\\w.])' ~ name ~ '\\b', name ~ '.element', step) -%}
list_reduce(
    list_transform({{ list }}, lambda folded: struct_pack(state := if(false, {{ start }}, null), element := folded)),
    lambda {{ state }}, {{ name }}: struct_pack(state := {{ step }}, element := if(false, {{ name }}.element, null)),
    struct_pack(state := {{ start }}, element := list_extract({{ list }}, 1))
).state
{%- endmacro %}
