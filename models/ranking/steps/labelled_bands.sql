-- For scores alone, one row per ranking, topic and band of merit that must be put in order: all down
-- to the last labelled candidate or, where those are few, only the candidates that tie with each.
-- `skipped` counts the candidates above the band, and `lone_id` names one that has it to itself.
{{ config(meta={'skip_without': "stg_settings where scope = 'scores'"}) }}

with labelled as (
    select distinct labels.topic_id, labels.candidate_id
    from {{ ref('rankpack', 'labels') }} as labels
    cross join {{ ref('rankpack', 'stg_settings') }} as settings
    where settings.scope = 'scores'
),

found as (
    select
        sizes.ranking_id, sizes.run_id, sizes.topic_id, sizes.score_sign, runs.candidate_id,
        {{ merit('runs', 'sizes') }} as merit
    from {{ ref('rankpack', 'stg_runs') }} as runs
    inner join labelled on runs.topic_id = labelled.topic_id and runs.candidate_id = labelled.candidate_id
    inner join {{ ref('rankpack', 'pool_sizes') }} as sizes
        on runs.run_id = sizes.run_id and runs.topic_id = sizes.topic_id
),

topics as (
    select ranking_id, topic_id, min(merit) as lowest_merit, count(*) <= 3 as is_sparse
    from found
    group by ranking_id, topic_id
),

marks as (
    select found.ranking_id, found.run_id, found.topic_id, found.score_sign, found.merit, min(found.candidate_id) as candidate_id
    from found
    inner join topics on found.ranking_id = topics.ranking_id and found.topic_id = topics.topic_id
    where topics.is_sparse
    group by found.ranking_id, found.run_id, found.topic_id, found.score_sign, found.merit
)

select
    marks.ranking_id, marks.topic_id, marks.merit as lowest_merit, marks.merit as highest_merit,
    count(if({{ merit('runs', 'marks') }} > marks.merit, 1, null)) as skipped,
    if(count(*) - skipped = 1, marks.candidate_id, null) as lone_id
from {{ ref('rankpack', 'stg_runs') }} as runs
inner join marks on runs.run_id = marks.run_id and runs.topic_id = marks.topic_id
where {{ merit('runs', 'marks') }} >= marks.merit
group by marks.ranking_id, marks.topic_id, marks.merit, marks.candidate_id
union all
select ranking_id, topic_id, lowest_merit, cast('inf' as double), 0, null
from topics
where not is_sparse
