-- One row per topic that is scored: those with a base judgment, narrowed to `topics` if it exists.
with listed as {{ declared('topics') }},

judged as (
    select distinct topic_id from {{ ref('rankpack', 'stg_gains') }}
    where version = 'base' and gain is not null
)

select judged.topic_id, topics.query, topics.slice, topics.fold, topics.weight
from judged
left join listed as topics on judged.topic_id = topics.topic_id
where topics.topic_id is not null or not exists (select 1 from listed)
