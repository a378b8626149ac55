-- One row per scoring, ordering, relevance level and topic: the counts that measures divide by.
-- The ends of a range have rows only for the topics in which they grant a label.
with lenses as (
    select distinct scoring_id, ranking_id, labels_version, ordering, comparison_no, rel
    from {{ ref('rankpack', 'measure_tasks') }}
),

levels as (
    select distinct rel from lenses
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

cases as (
    select comparison_no, bound as ordering, topic_id, count(*) as granted from {{ ref('rankpack', 'unjudged_tops') }}
    where bound is not null
    group by comparison_no, bound, topic_id
),

topics as (
    select lenses.*, sizes.topic_id, sizes.pool_size, coalesce(cases.granted, 0) as granted
    from lenses
    inner join {{ ref('rankpack', 'pool_sizes') }} as sizes on lenses.ranking_id = sizes.ranking_id
    cross join {{ ref('rankpack', 'stg_settings') }} as settings
    left join cases
        on lenses.comparison_no = cases.comparison_no and lenses.ordering = cases.ordering and sizes.topic_id = cases.topic_id
    where (settings.average_over = 'judged' or sizes.pool_size > 0) and (lenses.comparison_no = 0 or cases.granted > 0)
)

select
    topics.scoring_id, topics.ordering, topics.comparison_no, topics.rel, topics.topic_id, topics.granted, judged.top_gain,
    coalesce(judged.relevant, 0) as all_relevant,
    coalesce(judged.judged - judged.relevant, 0) as all_nonrelevant,
    coalesce(if(topics.ordering = 'ideal', judged.labelled, topics.pool_size), 0) as retrieved
from topics
left join judged
    on
        topics.labels_version = judged.labels_version and topics.topic_id = judged.topic_id
        and topics.granted = judged.granted and topics.rel is not distinct from judged.rel
