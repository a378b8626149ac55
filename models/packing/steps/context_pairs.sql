-- One row per arm and topic whose context holds a redundant or a corroborating pair of passages.
{{ config(meta={'skip_without': 'stg_clusters'}) }}

with packed as (
    select arm_id, topic_id, position, origin_cluster, claim_nos from {{ ref('rankpack', 'packed_passages') }}
),

claims as (
    select arm_id, topic_id, position, origin_cluster, {{ explode('claim_nos') }} as claim_no from packed
),

pairs as (
    select one.arm_id, one.topic_id, one.position as one_at, two.position as two_at, true as is_redundant
    from packed as one
    inner join packed as two
        on one.arm_id = two.arm_id and one.topic_id = two.topic_id and one.origin_cluster = two.origin_cluster
    where
        one.position < two.position
        and {{ size('array_intersect(one.claim_nos, two.claim_nos)') }}
        = least({{ size('one.claim_nos') }}, {{ size('two.claim_nos') }})
    union all
    select distinct one.arm_id, one.topic_id, one.position as one_at, two.position as two_at, false as is_redundant
    from claims as one
    inner join claims as two on one.arm_id = two.arm_id and one.topic_id = two.topic_id and one.claim_no = two.claim_no
    where one.position < two.position and coalesce(one.origin_cluster != two.origin_cluster, true)
)

select
    arm_id, topic_id,
    count(if(is_redundant, 1, null)) as redundant,
    count(if(is_redundant, null, 1)) as corroborating
from pairs
group by arm_id, topic_id
