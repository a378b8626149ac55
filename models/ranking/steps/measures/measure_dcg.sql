-- One row per task and topic with a hit: discounted cumulative gain, and its share of the ideal.
{% set worth = gain_worth('given.gain', 'given.dcg', 'mapped.worth') %}

with found as (
    select
        given.task_id, given.topic_id, given.family, given.labels_version, given.measure_no,
        {{ steady_sum(worth ~ ' / log2(given.rank + 1)') }} as dcg
    from {{ ref('rankpack', 'task_hits') }} as given
    left join {{ ref('rankpack', 'gain_maps') }} as mapped
        on given.measure_no = mapped.measure_no and given.gain = mapped.gain
    where given.model = 'measure_dcg'
    group by given.task_id, given.topic_id, given.family, given.labels_version, given.measure_no
),

judgments as (
    select labels.labels_version, labels.topic_id, labels.gain, measures.measure_no, measures.dcg, measures.cutoff
    from {{ ref('rankpack', 'labels') }} as labels
    cross join {{ ref('rankpack', 'ranking_measures') }} as measures
    where measures.family = 'nDCG' and (labels.gain > 0 or measures.gains is not null)
),

ideal_order as (
    select
        given.labels_version, given.measure_no, given.topic_id, given.cutoff,
        {{ worth }} as worth,
        row_number() over (
            partition by given.labels_version, given.measure_no, given.topic_id order by {{ worth }} desc
        ) as rank
    from judgments as given
    left join {{ ref('rankpack', 'gain_maps') }} as mapped
        on given.measure_no = mapped.measure_no and given.gain = mapped.gain
),

ideal as (
    select labels_version, measure_no, topic_id, {{ steady_sum('worth / log2(rank + 1)') }} as dcg
    from ideal_order
    where cutoff is null or rank <= cutoff
    group by labels_version, measure_no, topic_id
)

select found.task_id, found.topic_id, if(found.family = 'DCG', found.dcg, {{ ratio('found.dcg', 'ideal.dcg') }}) as value
from found
left join ideal
    on
        found.labels_version = ideal.labels_version and found.measure_no = ideal.measure_no
        and found.topic_id = ideal.topic_id
