-- One row per table that must match the runs by id, and topic and candidate that it names. A null
-- stands for every topic, or for the topic alone.
{{ config(materialized='view') }}

{% for table, candidate in {
    'supports': 'candidate_id', 'candidates': 'candidate_id', 'clusters': 'candidate_id', 'citations': 'candidate_id',
    'exclusions': 'candidate_id', 'answers': 'left_out', 'claims': none, 'topics': none, 'slices': none,
}.items() %}
    {{ 'union all' if not loop.first }}
    select '{{ table }}' as input_table, topic_id, {{ candidate or 'cast(null as string)' }} as candidate_id, count(*) as given
    from {{ input(table) }} as given_rows
    group by topic_id{{ ', ' ~ candidate if candidate }}
{% endfor %}
