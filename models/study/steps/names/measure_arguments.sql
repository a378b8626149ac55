-- One row per argument that a measure's name gives, and whether its family can use it.
{% set catalog = measure_catalog() %}
{% set accepted = [] %}
{% for family, spec in catalog.families.items() %}
    {% for name in spec.parameters %}
        {% do accepted.append((family, name, catalog.parameters[name].pattern)) %}
    {% endfor %}
{% endfor %}

with accepted as {{ rows_of(['family', 'name', 'pattern'], accepted) }},

arguments as (
    select
        measure_no, family,
        {{ explode("regexp_extract_all(arguments, '([^,{]|[{][^}]*[}]?)+', 0)") }} as argument
    from {{ ref('rankpack', 'measure_names') }}
    where family is not null
),

pairs as (
    select
        measure_no, family, argument,
        regexp_extract(argument, '^([^=]*)', 1) as name,
        regexp_extract(argument, '=(.*)$', 1) as value
    from arguments
)

select
    pairs.measure_no, pairs.argument, pairs.name, pairs.value,
    accepted.name is not null as is_known,
    coalesce(regexp_extract(pairs.value, '^(' || accepted.pattern || ')$', 0) != '', false) as is_valid
from pairs
left join accepted on pairs.family = accepted.family and pairs.name = accepted.name
