{#- Each model is stamped with the start of the dbt command that built it. `rankpack report` refuses
    a table that is older than one that it is made from. -#}
{% macro stamp_build() %}
{{ adapter.dispatch('write_stamp', 'rankpack')(this, run_started_at.strftime('%Y-%m-%d %H:%M:%S.%f')) }}
{% endmacro %}


{% macro default__write_stamp(relation, stamp) %}
comment on {{ config.get('materialized') }} {{ relation }} is 'rankpack build {{ stamp }}'
{% endmacro %}


{% macro spark__write_stamp(relation, stamp) %}
alter {{ config.get('materialized') }} {{ relation }} set tblproperties ('rankpack.build' = 'rankpack build {{ stamp }}')
{% endmacro %}


{#- A query for the stamps of these nodes: model, stamp. -#}
{% macro default__read_stamps(nodes) %}
select table_name as model, table_comment as stamp from information_schema.tables
where (table_catalog, table_schema, table_name) in (
    {%- for node in nodes %}
    ({{ rankpack.literal(node.database) }}, {{ rankpack.literal(node.schema) }}, '{{ node.alias }}'){{ ',' if not loop.last }}
    {%- endfor %})
{% endmacro %}


{% macro spark__read_stamps(nodes) %}
select * from values
    {%- for node in nodes %}
    {%- set relation = api.Relation.create(node.database, node.schema, node.alias) %}
    {%- set found = run_query('show tblproperties ' ~ relation ~ " ('rankpack.build')") %}
    ('{{ node.name }}', {{ rankpack.literal(found[0]['value']) }}){{ ',' if not loop.last }}
    {%- endfor %} as stamps (model, stamp)
{% endmacro %}
