-- One row per declared arm, detailed topic and rank in the top k: what that position adds to DCG.
-- Gain counts as in the primary measure if that is a DCG, and is linear otherwise.
with steps as (
    select
        arms.arm_id, ranks.topic_id, ranks.rank, ranks.candidate_id, ranks.gain,
        {{ gain_worth('ranks.gain', 'measures') }} as worth,
        log2(ranks.rank + 1) as discount
    from {{ ref('rankpack', 'top_ranks') }} as ranks
    inner join {{ ref('rankpack', 'report_topics') }} as topics on ranks.topic_id = topics.topic_id and topics.detailed
    inner join {{ ref('rankpack', 'study_arms') }} as arms on ranks.scoring_id = arms.scoring_id and arms.branch is null
    inner join {{ ref('rankpack', 'detailed_arms') }} as detailed on arms.arm_id = detailed.arm_id
    inner join {{ ref('rankpack', 'ranking_measures') }} as measures on measures.measure_no = 1
    where ranks.in_top
)

select
    arm_id, topic_id, rank, candidate_id, gain, worth, discount,
    worth / discount as adds,
    sum(worth / discount) over (partition by arm_id, topic_id order by rank rows unbounded preceding) as dcg
from steps
