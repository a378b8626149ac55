-- One row per scoring and topic: the three sized diagnoses, in units of the primary measure, and
-- the top k's unjudged candidates.
with orderings as (
    select
        scoring_id, topic_id,
        {% for ordering in ['ranked', 'ideal', 'pool_by_gain', 'ties_best', 'ties_worst'] %}
            max(if(ordering = '{{ ordering }}', value, null)) as {{ ordering }}{{ ',' if not loop.last }}
        {% endfor %}
    from {{ ref('rankpack', 'task_scores') }}
    where measure_no = 1 and comparison_no = 0 and scoring_id > 0
    group by scoring_id, topic_id
),

unjudged as (
    select scoring_id, topic_id, {{ some_of('candidate_id') }} as candidates
    from {{ ref('rankpack', 'top_ranks') }}
    where in_top and gain is null
    group by scoring_id, topic_id
)

select
    orderings.scoring_id, orderings.topic_id,
    {% for name, high, low, words in [
        ('candidate_miss', 'ideal', 'pool_by_gain',
         ['all judged candidates in order of gain score', 'the pool in order of gain']),
        ('ordering_error', 'pool_by_gain', 'ranked', ['the pool in order of gain scores', 'as ranked']),
        ('tie_instability', 'ties_best', 'ties_worst', ['ties in order of gain score', 'in the reverse']),
    ] %}
        {{ difference('orderings.' ~ high, 'orderings.' ~ low) }} as {{ name }},
        '{{ words[0] }} ' || {{ decimal_text('orderings.' ~ high) }}
        || '; {{ words[1] }}, ' || {{ decimal_text('orderings.' ~ low) }} as {{ name }}_evidence,
    {% endfor %}
    unjudged.candidates as unjudged
from orderings
left join unjudged on orderings.scoring_id = unjudged.scoring_id and orderings.topic_id = unjudged.topic_id
