{#- The expressions that the engines spell differently. An engine is one dialect() beside this file. -#}
{% macro phrase(name) -%}
{{ adapter.dispatch('dialect', 'rankpack')()[name].format(*varargs) }}
{%- endmacro %}

{#- Aggregate: the group's values as a sorted list. Give it no nulls. -#}
{% macro collect(value) %}{{ phrase('collect', value) }}{% endmacro %}

{#- Aggregate: the values of the rows that pass `test`, in any order; null or empty if none does. -#}
{% macro collect_if(value, test) %}{{ phrase('collect_if', value, test) }}{% endmacro %}

{#- Text in Unicode's normal form C. Spark has no such function, and leaves it as it is. -#}
{% macro composed(text) %}{{ phrase('composed', text) }}{% endmacro %}

{#- The list of `value`, with `name` bound to each element in turn. -#}
{% macro each(list, name, value) %}{{ phrase('each', list, name, value) }}{% endmacro %}

{% macro empty_list(type) %}{{ phrase('empty_list', type) }}{% endmacro %}

{#- One row per element. -#}
{% macro explode(list) %}{{ phrase('explode', list) }}{% endmacro %}

{#- A hash of 40 bits. It differs between engines. -#}
{% macro fingerprint() %}{{ phrase('fingerprint', varargs | join(', ')) }}{% endmacro %}

{#- A call block: its body gives the next `state`, of the type of `start`, from the last one and the element `name`. -#}
{% macro fold(list, start, state, name) -%}
{{ adapter.dispatch('fold', 'rankpack')(list, start, state, name, caller()) }}
{%- endmacro %}

{#- The value in the row stored before this one; null where the engine keeps no order. -#}
{% macro previous(value) %}{{ phrase('previous', value) }}{% endmacro %}

{#- The element at a place counted from 1; null past the end. -#}
{% macro item(list, place) %}{{ phrase('item', list, place) }}{% endmacro %}

{% macro join_text(list, separator=', ') %}{{ phrase('join_text', list, literal(separator)) }}{% endmacro %}

{#- The elements that pass `test`. -#}
{% macro keep(list, name, test) %}{{ phrase('keep', list, name, test) }}{% endmacro %}

{% macro largest(list) %}{{ phrase('largest', list) }}{% endmacro %}

{% macro list_of() %}{{ phrase('list_of', varargs | join(', ')) }}{% endmacro %}

{#- A run row's `pair`: far quicker to search than its two ids, but other ids may share it. -#}
{% macro pair_hash(topic='topic_id', candidate='candidate_id') %}{{ phrase('pair_hash', topic, candidate) }}{% endmacro %}

{#- The elements from place `first` to place `last`, counted from 1. -#}
{% macro part(list, first, last) %}{{ phrase('part', list, first, last) }}{% endmacro %}

{#- A struct. Records compare field by field. -#}
{% macro record() -%}
{%- set fields = [] -%}
{%- for name, value in kwargs.items() %}{% do fields.append(phrase('field', name, value)) %}{% endfor -%}
{{ phrase('record', fields | join(', ')) }}
{%- endmacro %}

{#- A number that rises in the order that rows are stored. -#}
{% macro row_order() %}{{ phrase('row_order') }}{% endmacro %}

{#- The list 1, 2, ... `last`, which must be at least 1. -#}
{% macro series(last) %}{{ phrase('series', last) }}{% endmacro %}

{#- Whether two lists have an element in common. -#}
{% macro share_any(one, two) %}{{ phrase('share_any', one, two) }}{% endmacro %}

{% macro size(list) %}{{ phrase('size', list) }}{% endmacro %}

{% macro split(text, character) %}{{ phrase('split', text, character) }}{% endmacro %}

{#- The sum of a vector's squares; null if one of its numbers is. -#}
{% macro squared_length(vector) %}{{ phrase('squared_length', vector) }}{% endmacro %}

{#- The sum of a list; 0 if it is empty. -#}
{% macro total(list) %}{{ phrase('total', list) }}{% endmacro %}

{#- A list of numbers, from a list, from its text or from null. -#}
{% macro vector(value) %}{{ phrase('vector', value) }}{% endmacro %}
