-- One row per version, with its label card. A field that is not given is `unknown`.
select
    versions.version,
    if(versions.version = 'base', 'base', versions.kind) as kind,
    {% for field in ['scale', 'unit', 'assessor_rule', 'adjudication', 'unjudged_policy', 'limitations'] %}
        coalesce(cards.{{ field }}, 'unknown') as {{ field }},
    {% endfor %}
    coalesce(cards.role, 'overlay') as role
from {{ ref('rankpack', 'stg_versions') }} as versions
left join {{ declared('label_cards') }} as cards on versions.version = cards.version
