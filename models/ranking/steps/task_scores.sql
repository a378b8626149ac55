-- One row per task and topic. A topic for which a family gives no row scores 0.
with computed as (
    {% for model in measure_catalog().families.values() | map(attribute='model') | unique %}
        {{ 'union all' if not loop.first }}
        select task_id, topic_id, value from {{ ref('rankpack', model) }}
    {% endfor %}
)

select
    topics.scoring_id, topics.ranking_id, topics.labels_version, topics.ordering, topics.comparison_no, topics.measure_no,
    topics.topic_id,
    cast(coalesce(computed.value, 0) as double) as value
from {{ ref('rankpack', 'task_topics') }} as topics
left join computed on topics.task_id = computed.task_id and topics.topic_id = computed.topic_id
