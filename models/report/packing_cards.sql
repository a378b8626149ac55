-- One row per declared packing arm: the unit of its costs, and its topics without claims.
{{ config(meta={'skip_without': 'study_arms where packs'}) }}

with units as (
    select offer_id, min(unit) as unit from {{ ref('rankpack', 'pool_passages') }} group by offer_id
),

claimless as (
    select arm_id, count(*) as topics from {{ ref('rankpack', 'packed_contexts') }}
    where weight is null
    group by arm_id
)

select arms.arm_id, units.unit, coalesce(claimless.topics, 0) as claimless_topics
from {{ ref('rankpack', 'packing_arms') }} as arms
left join units on arms.offer_id = units.offer_id
left join claimless on arms.arm_id = claimless.arm_id
where arms.branch is null
