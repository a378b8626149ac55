-- One row per arm, topic, withheld candidate (null for the full context) and claim that most of
-- those repeats make. A null claim says only that such answers exist.
{{ config(meta={'skip_without': 'inputs.answers'}) }}

with answers as {{ declared('answers') }},

repeats as (
    select arm_id, topic_id, left_out, count(distinct repeat) as repeats
    from answers
    group by arm_id, topic_id, left_out
)

select arm_id, topic_id, left_out, cast(null as string) as claim_id from repeats
union all
select answers.arm_id, answers.topic_id, answers.left_out, answers.claim_id
from answers
inner join repeats
    on
        answers.arm_id = repeats.arm_id and answers.topic_id = repeats.topic_id
        and answers.left_out is not distinct from repeats.left_out
where answers.claim_id is not null
group by answers.arm_id, answers.topic_id, answers.left_out, answers.claim_id, repeats.repeats
having 2 * count(*) > repeats.repeats
