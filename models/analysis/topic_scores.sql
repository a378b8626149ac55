-- One row per arm, topic and measure.
-- A run that lists only its top n settles only the ranking measures that look no further.
with unseen as (
    select arms.arm_id, measures.measure
    from {{ ref('rankpack', 'study_arms') }} as arms
    inner join {{ ref('rankpack', 'study_runs') }} as runs on arms.run_id = runs.run_id
    cross join {{ ref('rankpack', 'ranking_measures') }} as measures
    where
        runs.listed_top is not null
        and not coalesce(least(if(measures.judged_only, null, measures.cutoff), arms.depth) <= runs.listed_top, false)
)

select arm_id, topic_id, measure, value, branch from {{ ref('rankpack', 'ranking_scores') }} as scores
where not exists (select 1 from unseen where unseen.arm_id = scores.arm_id and unseen.measure = scores.measure)
union all
select arm_id, topic_id, measure, value, branch from {{ ref('rankpack', 'context_scores') }}
