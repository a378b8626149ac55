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
{% for node in graph.nodes.values() | selectattr('resource_type', 'eq', 'model') | sort(attribute='name')
    if node.package_name == 'rankpack' and (
        node.fqn | length == 3 and node.fqn[1] not in ('staging', 'guards') or node.name in ('input_problems', 'stg_settings')
    ) %}
    {% set relation = api.Relation.create(node.database, node.schema, node.alias) %}
    {% do adapter.dispatch('write_parquet', 'rankpack')(relation, location.rstrip('/') ~ '/' ~ node.name) %}
{% endfor %}
{% endmacro %}


{% macro default__write_parquet(relation, folder) %}
{% do run_query('copy ' ~ relation ~ ' to ' ~ rankpack.literal(folder) ~ ' (format parquet, per_thread_output)') %}
{% endmacro %}


{#- `insert overwrite directory` would delete what the folder holds. An external table refuses such
    a folder, and leaves its files when it is dropped. -#}
{% macro spark__write_parquet(relation, folder) %}
{% set external = relation.incorporate(path={'identifier': relation.identifier ~ '__export'}) %}
{% do run_query('create table ' ~ external ~ ' using parquet location ' ~ rankpack.literal(folder)
    ~ ' as select * from ' ~ relation) %}
{% do run_query('drop table ' ~ external) %}
{% endmacro %}
