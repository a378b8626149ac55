-- One row per task and topic with a hit: discounted cumulative gain, and its share of the ideal, which
-- is that of the judged candidates in their best order.
{% set worth = 'if(given.gain < given.rel, 0, ' ~ gain_worth('given.gain', 'given') ~ ')' %}

with found as (
    select given.task_id, given.topic_id, {{ steady_sum(worth ~ ' / log2(given.rank + 1)') }} as dcg
    from {{ ref('rankpack', 'task_hits') }} as given
    where given.model = 'measure_dcg' and (given.gain > 0 or given.gains is not null)
    group by given.task_id, given.topic_id
),

judgments as (
    select
        counts.*, measures.measure_no, measures.dcg, measures.mapped_gains, measures.mapped_worths, measures.cutoff, measures.rel
    from {{ ref('rankpack', 'gain_counts') }} as counts
    cross join {{ ref('rankpack', 'ranking_measures') }} as measures
    where
        measures.family = 'nDCG' and (counts.gain > 0 or measures.gains is not null)
        and (counts.granted = 0 or measures.measure_no = 1)
),

grades as (
    select
        given.labels_version, given.granted, given.measure_no, given.topic_id, given.cutoff, given.candidates,
        {{ worth }} as worth,
        cast(sum(given.candidates) over (
            partition by given.labels_version, given.granted, given.measure_no, given.topic_id
            order by {{ worth }} desc, given.candidates asc rows unbounded preceding
        ) as bigint) - given.candidates as above
    from judgments as given
),

places as (
    select *, {{ explode(series('least(candidates, cutoff - above)')) }} as nth from grades
    where cutoff is null or above < cutoff
),

ideal as (
    select labels_version, granted, measure_no, topic_id, {{ steady_sum('worth / log2(above + nth + 1)') }} as dcg
    from places
    group by labels_version, granted, measure_no, topic_id
)

select found.task_id, found.topic_id, if(topics.family = 'DCG', found.dcg, {{ ratio('found.dcg', 'ideal.dcg') }}) as value
from found
inner join {{ ref('rankpack', 'task_topics') }} as topics on found.task_id = topics.task_id and found.topic_id = topics.topic_id
left join ideal
    on
        topics.labels_version = ideal.labels_version and topics.granted = ideal.granted
        and topics.measure_no = ideal.measure_no and topics.topic_id = ideal.topic_id
