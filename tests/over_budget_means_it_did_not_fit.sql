select ledger.*
from {{ ref('rankpack', 'packing_ledger') }} as ledger
inner join {{ ref('rankpack', 'packed_contexts') }} as contexts
    on ledger.arm_id = contexts.arm_id and ledger.topic_id = contexts.topic_id
where ledger.reason = 'over_budget' and contexts.cost + ledger.cost <= contexts.budget
