{#- How Spark spells what the engines spell differently. phrases.sql says what each one means. -#}
{% macro spark__dialect() %}
{{ return({
    'collect': 'sort_array(collect_list({0}))',
    'collect_if': 'collect_list({0}) filter (where {1})',
    'composed': '{0}',
    'each': 'transform({0}, {1} -> {2})',
    'empty_list': 'cast(array() as array<{0}>)',
    'explode': 'explode({0})',
    'field': "'{0}', {1}",
    'fingerprint': 'shiftrightunsigned(xxhash64({0}), 24)',
    'item': 'try_element_at({0}, cast({1} as int))',
    'join_text': 'array_join({0}, {1})',
    'keep': 'filter({0}, {1} -> {2})',
    'largest': 'array_max({0})',
    'list_of': 'array({0})',
    'pair_hash': 'xxhash64({0}, {1})',
    'part': 'slice({0}, cast({1} as int), cast(greatest({2} - ({1}) + 1, 0) as int))',
    'previous': 'if(false, {0}, null)',
    'record': 'named_struct({0})',
    'row_order': 'monotonically_increasing_id()',
    'series': 'sequence(1L, cast({0} as bigint))',
    'share_any': 'arrays_overlap({0}, {1})',
    'size': 'cast(array_size({0}) as bigint)',
    'split': "split({0}, '[{1}]')",
    'squared_length': 'aggregate({0}, 0d, (so_far, term) -> so_far + term * term)',
    'total': 'coalesce(aggregate({0}, 0d, (so_far, term) -> so_far + term), 0d)',
    'vector': "from_json(cast({0} as string), 'array<double>')",
}) }}
{% endmacro %}


{% macro spark__fold(list, start, state, name, step) -%}
aggregate({{ list }}, {{ start }}, ({{ state }}, {{ name }}) -> {{ step }})
{%- endmacro %}
