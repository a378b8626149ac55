-- One row per run with no stated direction whose scores rise with rank wherever they vary.
{{ config(meta={'skip_without': 'run_topics group by run_id having bool_and(may_rise) filter (scores_vary)'}) }}

with stated as (
    select run_id from {{ declared('run_cards') }} as run_cards where score_direction is not null
),

suspects as (
    select run_id from {{ ref('rankpack', 'run_topics') }}
    where scores_vary and run_id not in (select stated.run_id from stated)
    group by run_id
    having bool_and(may_rise)
),

steps as (
    select
        runs.run_id,
        runs.score - lag(runs.score) over (partition by runs.run_id, runs.topic_id order by runs.rank, runs.score) as rise,
        runs.score > min(runs.score) over (partition by runs.run_id, runs.topic_id)
        and runs.rank > min(runs.rank) over (partition by runs.run_id, runs.topic_id) as rose
    from {{ ref('rankpack', 'all_runs') }} as runs
    inner join suspects on runs.run_id = suspects.run_id
)

select run_id from steps
group by run_id
having min(rise) >= 0 and bool_or(rose)
