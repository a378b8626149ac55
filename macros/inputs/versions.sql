{#- The rows of `rows` as each version sees them: its own, and the base rows that it does not
    replace. `given_in` keeps the version that a row came from. -#}
{% macro overlay(rows, keys, versions) -%}
(
    select own.*, own.version as seen_in, own.version as given_in
    from {{ rows }} as own
    union all
    select base.*, named.version as seen_in, base.version as given_in
    from {{ rows }} as base
    cross join (
        select version from {{ ref('rankpack', 'stg_versions') }}
        where version != 'base' and {{ versions }} = version
    ) as named
    where base.version = 'base' and not exists (
        select 1 from {{ rows }} as own
        where own.version = named.version
            {%- for key in keys %} and own.{{ key }} = base.{{ key }}{% endfor %}
    )
)
{%- endmacro %}


{#- One row per version, topic and candidate: a row with no topic is repeated for each topic that
    lists the candidate or a chunk of it, unless that topic has a row of its own. -#}
{% macro per_topic(rows, columns) -%}
(
    select distinct version, topic_id, candidate_id, {{ columns | join(', ') }}
    from {{ rows }}
    where topic_id is not null
    union all
    select distinct general.version, listed.topic_id, general.candidate_id
        {%- for column in columns %}, general.{{ column }}{% endfor %}
    from {{ rows }} as general
    inner join (
        select topic_id, candidate_id from {{ ref('rankpack', 'stg_runs') }}
        union all
        select runs.topic_id, sources.source_id
        from {{ ref('rankpack', 'stg_runs') }} as runs
        inner join {{ chunk_sources() }} as sources
            on runs.candidate_id = sources.candidate_id and runs.topic_id = coalesce(sources.topic_id, runs.topic_id)
        union all
        select topic_id, candidate_id from {{ input('contexts') }} as logged
    ) as listed on general.candidate_id = listed.candidate_id
    where general.topic_id is null and not exists (
        select 1 from {{ rows }} as own
        where own.version = general.version and own.topic_id = listed.topic_id
            and own.candidate_id = general.candidate_id
    )
)
{%- endmacro %}
