-- One row per scoring, ordering, relevance level and topic: the counts that measures divide by.
with levels as (
    select distinct labels_version, rel from {{ ref('rankpack', 'measure_tasks') }}
),

judged as (
    select
        levels.labels_version, levels.rel, labels.topic_id,
        count(*) as labelled,
        count(if({{ is_relevant('labels.gain', 'levels.rel') }}, 1, null)) as relevant,
        count(if(labels.gain >= 0, 1, null)) as judged,
        max(labels.gain) as top_gain
    from {{ ref('rankpack', 'labels') }} as labels
    inner join levels on labels.labels_version = levels.labels_version
    group by levels.labels_version, levels.rel, labels.topic_id
),

found as (
    select scoring_id, topic_id, count(*) as judged from {{ ref('rankpack', 'labelled_ranks') }}
    where gain >= 0
    group by scoring_id, topic_id
),

lenses as (
    select distinct scoring_id, ranking_id, labels_version, ordering, rel from {{ ref('rankpack', 'measure_tasks') }}
)

select
    lenses.scoring_id, lenses.ordering, lenses.rel, sizes.topic_id, judged.top_gain,
    coalesce(judged.relevant, 0) as all_relevant,
    coalesce(judged.judged - judged.relevant, 0) as all_nonrelevant,
    coalesce(if(lenses.ordering = 'ideal', judged.labelled, sizes.pool_size), 0) as retrieved,
    coalesce(if(lenses.ordering = 'ideal', judged.judged, found.judged), 0) as judged_retrieved
from lenses
inner join {{ ref('rankpack', 'pool_sizes') }} as sizes on lenses.ranking_id = sizes.ranking_id
cross join {{ ref('rankpack', 'stg_settings') }} as settings
left join judged
    on
        lenses.labels_version = judged.labels_version and sizes.topic_id = judged.topic_id
        and lenses.rel is not distinct from judged.rel
left join found on lenses.scoring_id = found.scoring_id and sizes.topic_id = found.topic_id
where settings.average_over = 'judged' or sizes.pool_size > 0
