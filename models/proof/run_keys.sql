-- One row per run of an arm and scored topic that it lists: its rows, and how many candidates they name.
{{ config(meta={'skip_without': none}) }}

with repeats as (
    select run_id, topic_id, sum(times - 1) as extra from {{ ref('rankpack', 'duplicate_candidates') }} group by run_id, topic_id
)

select
    listed.run_id, listed.topic_id, listed.listed,
    cast(listed.listed - coalesce(repeats.extra, 0) as bigint) as candidates
from {{ ref('rankpack', 'run_topics') }} as listed
inner join {{ ref('rankpack', 'topic_set') }} as topics on listed.topic_id = topics.topic_id
left join repeats on listed.run_id = repeats.run_id and listed.topic_id = repeats.topic_id
where listed.run_id in (select arms.run_id from {{ ref('rankpack', 'study_arms') }} as arms)
