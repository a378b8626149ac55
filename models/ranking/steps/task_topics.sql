-- One row per task and topic: the counts that measures divide by. `retrieved` stops at the measure's
-- cutoff. The ends of a range have rows only for the topics in which they grant a label.
with levels as (
    select distinct rel from {{ ref('rankpack', 'ranking_measures') }}
),

judged as (
    select
        counts.labels_version, levels.rel, counts.topic_id, counts.granted,
        cast(sum(counts.candidates) as bigint) as labelled,
        cast(sum(if({{ is_relevant('counts.gain', 'levels.rel') }}, counts.candidates, 0)) as bigint) as relevant,
        cast(sum(if(counts.gain >= 0, counts.candidates, 0)) as bigint) as judged,
        max(counts.gain) as top_gain
    from {{ ref('rankpack', 'gain_counts') }} as counts
    cross join levels
    group by counts.labels_version, levels.rel, counts.topic_id, counts.granted
),

found as (
    select scoring_id, ordering, comparison_no, topic_id, count(*) as judged from {{ ref('rankpack', 'judged_ranks') }}
    group by scoring_id, ordering, comparison_no, topic_id
),

topics as (
    select tasks.*, sizes.topic_id, sizes.pool_size, 0 as granted
    from {{ ref('rankpack', 'measure_tasks') }} as tasks
    inner join {{ ref('rankpack', 'pool_sizes') }} as sizes on tasks.ranking_id = sizes.ranking_id
    where tasks.comparison_no = 0
    union all
    select tasks.*, sizes.topic_id, sizes.pool_size, cases.granted
    from {{ granted_labels() }} as cases
    inner join {{ ref('rankpack', 'measure_tasks') }} as tasks
        on cases.comparison_no = tasks.comparison_no and cases.ordering = tasks.ordering
    inner join {{ ref('rankpack', 'pool_sizes') }} as sizes
        on tasks.ranking_id = sizes.ranking_id and cases.topic_id = sizes.topic_id
)

select
    topics.*, judged.top_gain,
    coalesce(judged.relevant, 0) as all_relevant,
    coalesce(judged.judged - judged.relevant, 0) as all_nonrelevant,
    least(topics.cutoff, coalesce(
        if(topics.judged_only, found.judged, if(topics.ordering = 'ideal', judged.labelled, topics.pool_size)), 0
    )) as retrieved
from topics
cross join {{ ref('rankpack', 'stg_settings') }} as settings
left join judged
    on
        topics.labels_version = judged.labels_version and topics.topic_id = judged.topic_id
        and topics.granted = judged.granted and topics.rel is not distinct from judged.rel
left join found
    on
        topics.scoring_id = found.scoring_id and topics.ordering = found.ordering
        and topics.comparison_no = found.comparison_no and topics.topic_id = found.topic_id
where settings.average_over = 'judged' or topics.pool_size > 0
