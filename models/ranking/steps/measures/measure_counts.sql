-- One row per task and topic: the measures that only count what was found.
with topics as (
    select * from {{ ref('rankpack', 'task_topics') }} where model = 'measure_counts'
),

found as (
    select task_id, topic_id, count(gain) as judged, count(if(relevant, 1, null)) as hits
    from {{ ref('rankpack', 'task_hits') }}
    where model = 'measure_counts'
    group by task_id, topic_id
),

counts as (
    select
        topics.task_id, topics.topic_id, topics.family, topics.rel, topics.retrieved, topics.all_relevant,
        coalesce(topics.beta, 1) as beta,
        coalesce(topics.cutoff, topics.retrieved) as places,
        coalesce(found.judged, 0) as judged,
        coalesce(found.hits, 0) as hits
    from topics
    left join found on topics.task_id = found.task_id and topics.topic_id = found.topic_id
)

select
    task_id, topic_id,
    case
        when family in ('P', 'SetP') then {{ ratio('hits', 'places') }}
        when family in ('R', 'SetR') then {{ ratio('hits', 'all_relevant') }}
        when family = 'R_cap' then {{ ratio('hits', 'least(places, all_relevant)') }}
        when family = 'SetAP' then {{ ratio('power(hits, 2)', 'places * all_relevant') }}
        when family = 'Utility' then 2 * hits - retrieved
        when family in ('F1', 'SetF') then {{ ratio('(beta + 1) * hits', 'places + beta * all_relevant') }}
        when family in ('NumRelRet', 'Hits') then hits
        when family = 'Success' then least(hits, 1)
        when family = 'Judged' then {{ ratio('judged', 'retrieved') }}
        when family = 'NumRet' then if(rel is null, retrieved, hits)
        when family = 'NumRel' then all_relevant
        when family = 'NumQ' then 1
    end as value
from counts
