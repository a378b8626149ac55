with ledger as (
    select arm_id, topic_id, count(rank) as entries from {{ ref('rankpack', 'packing_ledger') }}
    group by arm_id, topic_id
)

select arms.arm_id, sizes.topic_id, sizes.pool_size, ledger.entries
from {{ ref('rankpack', 'study_arms') }} as arms
inner join {{ ref('rankpack', 'detailed_arms') }} as detailed on arms.arm_id = detailed.arm_id
inner join {{ ref('rankpack', 'pool_sizes') }} as sizes on arms.ranking_id = sizes.ranking_id
left join ledger on arms.arm_id = ledger.arm_id and sizes.topic_id = ledger.topic_id
where arms.packs and coalesce(ledger.entries, 0) != sizes.pool_size
