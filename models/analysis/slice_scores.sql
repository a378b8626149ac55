-- One row per arm, dimension, slice and measure. Topics with no slice are left out.
{{ config(meta={'skip_without': '(select 1 from inputs.slices union all select 1 from inputs.topics where slice is not null)'}) }}

select
    scores.arm_id, slices.slice, scores.measure,
    {{ over_topics('scores.value', 'measures.summary') }} as value,
    count(*) as topics,
    scores.branch, slices.dimension
from {{ ref('rankpack', 'topic_scores') }} as scores
inner join {{ topic_slices() }} as slices on scores.topic_id = slices.topic_id
inner join {{ ref('rankpack', 'study_measures') }} as measures on scores.measure = measures.measure
group by scores.arm_id, slices.dimension, slices.slice, scores.measure, measures.summary, scores.branch
