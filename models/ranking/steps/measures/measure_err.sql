-- One row per task and topic with a hit: expected reciprocal rank.
with hits as (
    select task_id, topic_id, rank, (power(2, gain) - 1) / power(2, max_rel) as stops
    from {{ ref('rankpack', 'task_hits') }}
    where model = 'measure_err' and gain > 0
),

reached as (
    select
        task_id, topic_id, rank, stops,
        exp(coalesce(sum(ln(greatest(1 - stops, 1e-300))) over (
            partition by task_id, topic_id order by rank rows between unbounded preceding and 1 preceding
        ), 0)) as arrives
    from hits
)

select task_id, topic_id, {{ steady_sum('arrives * stops / rank') }} as value
from reached
group by task_id, topic_id
