-- One row per task and topic with a hit: the measures made for incomplete judgments.
-- A negative gain marks a candidate that was pooled for judging but not judged.
with hits as (
    select
        task_id, topic_id, rank, relevant,
        count(*) over above as pooled_above,
        count(if(relevant, 1, null)) over above as relevant_above,
        count(if(gain >= 0 and not relevant, 1, null)) over above as nonrelevant_above
    from {{ ref('rankpack', 'task_hits') }}
    where model = 'measure_incomplete' and gain is not null
    window above as (partition by task_id, topic_id order by rank rows between unbounded preceding and 1 preceding)
),

terms as (
    select
        topics.task_id, topics.topic_id, topics.all_relevant,
        case topics.family
            when 'Bpref' then 1 - {{ ratio('least(hits.nonrelevant_above, topics.all_relevant)',
                                           'least(topics.all_nonrelevant, topics.all_relevant)') }}
            when 'infAP' then (
                1 + hits.pooled_above * (hits.relevant_above + 1e-5)
                / (hits.relevant_above + hits.nonrelevant_above + 2e-5)
            ) / hits.rank
        end as term
    from hits
    inner join {{ ref('rankpack', 'task_topics') }} as topics
        on hits.task_id = topics.task_id and hits.topic_id = topics.topic_id
    where hits.relevant
)

select task_id, topic_id, {{ steady_sum('term') }} / all_relevant as value
from terms
group by task_id, topic_id, all_relevant
