-- One row per task and topic with a hit: the measures that read the precision at each relevant rank.
with hits as (
    select
        task_id, topic_id, rank,
        row_number() over (partition by task_id, topic_id order by rank) as hit_no
    from {{ ref('rankpack', 'task_hits') }}
    where model = 'measure_precision' and relevant
),

terms as (
    select
        topics.task_id, topics.topic_id, topics.family, topics.all_relevant,
        case
            when topics.family in ('AP', 'GMAP') then hits.hit_no / hits.rank
            when topics.family = 'RR' then 1 / hits.rank
            when topics.family = 'Rprec' and hits.rank <= topics.all_relevant then 1
            -- trec_eval 10 rounds the recall level to a whole number of relevant candidates.
            when topics.family = 'IPrec' and hits.hit_no >= floor(topics.recall * topics.all_relevant + 5e-1)
                then hits.hit_no / hits.rank
        end as term
    from hits
    inner join {{ ref('rankpack', 'task_topics') }} as topics
        on hits.task_id = topics.task_id and hits.topic_id = topics.topic_id
    where topics.model = 'measure_precision'
)

select
    task_id, topic_id,
    if(family in ('RR', 'IPrec'), max(term), {{ steady_sum('term') }} / all_relevant) as value
from terms
group by task_id, topic_id, family, all_relevant
