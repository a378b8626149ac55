-- One row per measure name that no family answers to: the tool that has such a measure, or else the
-- name that it would be but for case or one slip. A short name is too near to too many.
{{ config(meta={'skip_without': 'measure_names where family is null'}) }}
{% set catalog = measure_catalog() %}
{% set known = [] %}
{% for name in (measure_spellings() | map('first') | list + catalog.groups | list) | unique(case_sensitive=true) %}
    {% do known.append((loop.index, name, none)) %}
{% endfor %}
{% for tool, names in catalog.absent.items() %}
    {% for name in names.split() %}{% do known.append((0, name, tool)) %}{% endfor %}
{% endfor %}

with unknown_names as (
    select measure, coalesce(nullif(name, ''), regexp_extract(measure, '^[A-Za-z0-9_-]*', 0)) as name
    from {{ ref('rankpack', 'measure_names') }}
    where family is null
),

pairs as (
    select
        typed.measure, known.name_no, known.tool,
        known.name || if(known.name = typed.name, '', substr(typed.measure, length(typed.name) + 1)) as suggestion,
        lower(substr(typed.name, 1, 40)) as typed_name,
        lower(known.name) as known_name,
        levenshtein(lower(known.name), lower(substr(typed.name, 1, 40))) as slips
    from unknown_names as typed
    cross join {{ rows_of(['name_no', 'name', 'tool'], known) }} as known
),

judged as (
    select
        *,
        slips = 0 or (tool is null and least(length(typed_name), length(known_name)) > 3 and (
            slips = 1 or (slips = 2 and translate(typed_name, known_name, '') || translate(known_name, typed_name, '') = '')
        )) as is_near
    from pairs
)

select measure, if(is_near, tool, null) as tool, if(is_near, suggestion, null) as suggestion
from judged
qualify row_number() over (partition by measure order by not is_near, slips, name_no, known_name) = 1
