-- One row per arm of a sweep: its mean objective and cost.
{{ config(meta={'skip_without': 'sweep_trials'}) }}

with listed as (
    select sweep, measure, {{ explode('scores') }} as score from {{ ref('rankpack', 'sweep_trials') }}
),

scores as (
    select
        listed.sweep, listed.measure, arms.arm_id, arms.run_id, arms.budget, arms.reads_labels, arms.labels_version,
        (listed.score).value as value,
        (listed.score).cost as cost,
        round((listed.score).value, 9) as high,
        coalesce(round((listed.score).cost, 9), 0) as low,
        {{ setting_of('arms') }} as setting
    from listed
    inner join {{ ref('rankpack', 'study_arms') }} as arms on (listed.score).arm_id = arms.arm_id
),

-- Going up in cost, a point is on the frontier if its value is above every earlier one.
points as (
    select
        measure, labels_version, high, low,
        max(high) over (
            partition by measure, labels_version order by low asc, high desc rows between unbounded preceding and 1 preceding
        ) as to_beat
    from scores
    where not reads_labels
),

frontier as (
    select measure, labels_version, high, low from points where coalesce(high > to_beat, true)
)

select
    scores.sweep, scores.arm_id, scores.value, scores.cost, scores.reads_labels,
    not scores.reads_labels and frontier.measure is not null as on_frontier,
    scores.measure, scores.run_id, scores.budget, scores.setting, ceilings.value as ceiling
from scores
left join frontier
    on
        scores.measure = frontier.measure and scores.labels_version = frontier.labels_version
        and scores.high = frontier.high and scores.low = frontier.low
left join {{ ref('rankpack', 'arm_scores') }} as ceilings on scores.arm_id = ceilings.arm_id and ceilings.measure = 'BestCoverage'
