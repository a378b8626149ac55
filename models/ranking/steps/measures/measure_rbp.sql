-- One row per task and topic: rank-biased precision, and the weight that is left unjudged.
with judged as (
    select task_id, topic_id, gain, relevant, (1 - p) * power(p, rank - 1) as weight
    from {{ ref('rankpack', 'task_hits') }}
    where model = 'measure_rbp' and gain >= 0
),

terms as (
    select
        topics.task_id, topics.topic_id, topics.family, topics.retrieved, judged.weight,
        case
            when topics.family = 'RBP_resid' then 1
            when topics.rel is not null then if(judged.relevant, 1, 0)
            else judged.gain / greatest(topics.top_gain, 1)
        end as worth
    from {{ ref('rankpack', 'task_topics') }} as topics
    left join judged on topics.task_id = judged.task_id and topics.topic_id = judged.topic_id
    where topics.model = 'measure_rbp'
)

select
    task_id, topic_id,
    case
        when family = 'RBP' then {{ steady_sum('worth * weight') }}
        -- As in trec_eval, a list with nothing unjudged has no residual, however short it is.
        when count(weight) < retrieved then greatest(0, 1 - {{ steady_sum('worth * weight') }})
    end as value
from terms
group by task_id, topic_id, family, retrieved
