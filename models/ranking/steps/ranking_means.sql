-- One row per scoring and ranking measure, over its topics.
{{ config(materialized='view') }}

select
    scores.scoring_id, scores.ranking_id, scores.labels_version, measures.measure,
    {{ over_topics('scores.value', 'measures.summary') }} as value,
    count(*) as topics
from {{ ref('rankpack', 'task_scores') }} as scores
inner join {{ ref('rankpack', 'ranking_measures') }} as measures on scores.measure_no = measures.measure_no
where scores.ordering = 'ranked'
group by scores.scoring_id, scores.ranking_id, scores.labels_version, measures.measure, measures.summary
