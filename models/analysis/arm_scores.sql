-- One row per arm and measure: the macro average, with its 95% t interval.
with listed as (
    select
        scores.arm_id, scores.measure, scores.branch, measures.summary,
        {{ collect('scores.value') }} as scores,
        count(*) as topics
    from {{ ref('rankpack', 'topic_scores') }} as scores
    inner join {{ ref('rankpack', 'study_measures') }} as measures on scores.measure = measures.measure
    group by scores.arm_id, scores.measure, scores.branch, measures.summary
),

means as (
    select *, {{ summary_of('scores', 'summary') }} as value from listed
),

spreads as (
    select
        arm_id, measure, branch, summary, value, topics,
        if(summary = 'mean', {{ standard_error_of('scores', 'value') }}, null) as standard_error
    from means
),

weighted as (
    select scores.arm_id, scores.measure, {{ weighted_mean('scores.value', 'topics.weight') }} as value
    from {{ ref('rankpack', 'topic_scores') }} as scores
    inner join {{ ref('rankpack', 'topic_set') }} as topics on scores.topic_id = topics.topic_id
    where topics.weight is not null
    group by scores.arm_id, scores.measure
),

margins as (
    select *, {{ t_quantile('spreads.topics - 1') }} * standard_error as margin from spreads
)

select
    margins.arm_id, margins.measure, margins.value, margins.topics,
    margins.value - margins.margin as ci_low,
    margins.value + margins.margin as ci_high,
    margins.branch,
    if(margins.summary = 'mean', weighted.value, null) as weighted_value
from margins
left join weighted on margins.arm_id = weighted.arm_id and margins.measure = weighted.measure
