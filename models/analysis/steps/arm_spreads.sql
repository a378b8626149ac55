-- One row per arm and measure: its value over topics, and the standard error of the mean.
with means as (
    select arm_id, measure, value, topics, branch from {{ ref('rankpack', 'ranking_means') }}
    union all
    select arm_id, measure, {{ steady_sum('value') }} / count(*), count(*), branch
    from {{ ref('rankpack', 'context_scores') }}
    group by arm_id, measure, branch
)

select
    means.arm_id, means.measure, means.value, means.topics, means.branch,
    if(measures.summary = 'mean', {{ standard_error('scores.value', 'means.value') }}, null) as standard_error
from means
inner join {{ ref('rankpack', 'topic_scores') }} as scores
    on means.arm_id = scores.arm_id and means.measure = scores.measure
inner join {{ ref('rankpack', 'study_measures') }} as measures on means.measure = measures.measure
group by means.arm_id, means.measure, means.value, means.topics, means.branch, measures.summary
