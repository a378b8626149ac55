-- One row per task and topic with a hit: the measures that read the precision at each relevant rank.
with hits as (
    select task_id, topic_id, {{ collect('rank') }} as ranks
    from {{ ref('rankpack', 'task_hits') }}
    where model = 'measure_precision' and relevant
    group by task_id, topic_id
),

found as (
    select
        topics.task_id, topics.topic_id, topics.family, topics.all_relevant, hits.ranks,
        {{ each(series(size('hits.ranks')), 'nth', 'nth / ' ~ item('hits.ranks', 'nth')) }} as precisions,
        -- trec_eval 10 rounds the recall level to a whole number of relevant candidates.
        cast(greatest(1, floor(topics.recall * topics.all_relevant + 5e-1)) as bigint) as needed
    from hits
    inner join {{ ref('rankpack', 'task_topics') }} as topics on hits.task_id = topics.task_id and hits.topic_id = topics.topic_id
    where topics.model = 'measure_precision'
)

select
    task_id, topic_id,
    case
        when family in ('AP', 'GMAP') then {{ total('array_sort(precisions)') }} / all_relevant
        when family = 'RR' then {{ item('precisions', 1) }}
        when family = 'Rprec' then {{ size(keep('ranks', 'place', 'place <= all_relevant')) }} / all_relevant
        when family = 'IPrec' then {{ largest(part('precisions', 'needed', size('ranks'))) }}
    end as value
from found
