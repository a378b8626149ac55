-- One row per version, with the version that it reads of each table: itself, or base.
with mentions as (
    select 'base' as version, 'gains' as input_table
    {% for table in ['gains', 'claims', 'supports', 'candidates', 'costs', 'clusters', 'embeddings'] %}
        union all
        select distinct version, '{{ table }}' as input_table from {{ input(table) }} as given
    {% endfor %}
)

select
    version,
    {% for name, tables in {
        'gains': ['gains'],
        'claims': ['claims', 'supports'],
        'labels': ['gains', 'claims', 'supports'],
        'candidates': ['candidates'],
        'costs': ['costs'],
        'clusters': ['clusters'],
        'embeddings': ['embeddings'],
    }.items() %}
        {% set listed = "'" ~ tables | join("', '") ~ "'" %}
        if(bool_or(input_table in ({{ listed }})), version, 'base') as {{ name }}_version,
    {% endfor %}
    if(bool_or(input_table in ('candidates', 'costs', 'embeddings')), 'representation', 'label') as kind
from mentions
group by version
