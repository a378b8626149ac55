-- One row per task and topic with a hit: discounted cumulative gain, and its share of the ideal.
with found as (
    select given.task_id, given.topic_id, {{ steady_sum(dcg_worth('given', 'mapped') ~ ' / log2(given.rank + 1)') }} as dcg
    from {{ ref('rankpack', 'task_hits') }} as given
    left join {{ ref('rankpack', 'gain_maps') }} as mapped
        on given.measure_no = mapped.measure_no and given.gain = mapped.gain
    where given.model = 'measure_dcg' and (given.gain > 0 or given.gains is not null)
    group by given.task_id, given.topic_id
)

select found.task_id, found.topic_id, if(topics.family = 'DCG', found.dcg, {{ ratio('found.dcg', 'ideal.dcg') }}) as value
from found
inner join {{ ref('rankpack', 'task_topics') }} as topics on found.task_id = topics.task_id and found.topic_id = topics.topic_id
left join {{ ref('rankpack', 'ideal_dcgs') }} as ideal
    on
        topics.labels_version = ideal.labels_version and topics.granted = ideal.granted
        and topics.measure_no = ideal.measure_no and topics.topic_id = ideal.topic_id
