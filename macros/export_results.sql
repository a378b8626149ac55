{#- Writes what `rankpack report` reads as Parquet, one folder for each table, under `location`.
    A table's folder must be new or empty, so that nothing is replaced and no two builds are mixed.

    dbt run-operation rankpack.export_results --args '{location: /data/rankpack-results}'
-#}
{% macro export_results(location) %}
{% if target.type == 'duckdb' %}
    {#- DuckDB makes only the last folder of a path. A partitioned copy of no rows makes this one. #}
    {% do run_query('copy (select 1 as a, 2 as b limit 0) to ' ~ rankpack.literal(location)
        ~ ' (format parquet, partition_by a)') %}
{% endif %}
{% set nodes = graph.nodes.values() | selectattr('resource_type', 'eq', 'model')
    | selectattr('package_name', 'eq', 'rankpack') | sort(attribute='name') %}
{% set write = adapter.dispatch('write_parquet', 'rankpack') %}
{% for node in nodes
    if node.fqn | length == 3 and node.fqn[1] not in ('staging', 'guards') or node.name in ('input_problems', 'stg_settings') %}
    {% set relation = api.Relation.create(node.database, node.schema, node.alias) %}
    {% do write('select * from ' ~ relation, location.rstrip('/') ~ '/' ~ node.name, relation) %}
{% endfor %}
{% set stamps = adapter.dispatch('read_stamps', 'rankpack')(nodes) %}
{% do write(stamps, location.rstrip('/') ~ '/build_stamps', api.Relation.create(nodes[0].database, nodes[0].schema, 'stamps')) %}
{% endmacro %}


{% macro default__write_parquet(query, folder, beside) %}
{% do run_query('copy (' ~ query ~ ') to ' ~ rankpack.literal(folder) ~ ' (format parquet, per_thread_output)') %}
{% endmacro %}


{#- `insert overwrite directory` would delete what the folder holds. An external table refuses such
    a folder, and leaves its files when it is dropped. -#}
{% macro spark__write_parquet(query, folder, beside) %}
{% set external = beside.incorporate(path={'identifier': beside.identifier ~ '__export'}) %}
{% do run_query('create table ' ~ external ~ ' using parquet location ' ~ rankpack.literal(folder) ~ ' as ' ~ query) %}
{% do run_query('drop table ' ~ external) %}
{% endmacro %}
