-- One row per topic, in order of how much it needs a reader's eye. The first ones, and every worst
-- one, are `detailed`: as many as come to about 45,000 rows of passages over all arms.
with shown_arms as (
    select arms.arm_id, row_number() over (order by arms.arm_no) as place
    from {{ ref('rankpack', 'study_arms') }} as arms
    inner join {{ ref('rankpack', 'detailed_arms') }} as detailed on arms.arm_id = detailed.arm_id
    where arms.branch is null
),

arms as (
    select count(*) as arms, greatest(20, least(200, floor(1200 / greatest(count(*), 1)))) as most_passages
    from shown_arms
),

detailed as (
    select comparison_id from {{ ref('rankpack', 'report_comparisons') }} where detailed
),

compared as (
    select
        scores.comparison_id, scores.measure, scores.worst_topic_id,
        gates.measure is not null as is_gated,
        stated.measure is not null as is_key
    from {{ ref('rankpack', 'comparison_scores') }} as scores
    inner join detailed on scores.comparison_id = detailed.comparison_id
    left join {{ ref('rankpack', 'stated_measures') }} as stated
        on scores.comparison_id = stated.comparison_id and scores.measure = stated.measure
    left join {{ declared('gates') }} as gates
        on scores.comparison_id = gates.comparison_id and scores.measure = gates.measure
),

-- Each list takes turns with the others. Losses and failed proofs come three times as often.
turns as (
    select worst_topic_id as topic_id, if(is_key or is_gated, 1, 2) as turn from compared
    union all
    select
        deltas.topic_id,
        if(deltas.outcome = 'regression', 1, 3) * row_number() over (
            partition by deltas.comparison_id, deltas.measure, deltas.outcome
            order by abs(deltas.delta) desc, deltas.topic_id asc
        ) as turn
    from {{ ref('rankpack', 'topic_deltas') }} as deltas
    inner join compared on deltas.comparison_id = compared.comparison_id and deltas.measure = compared.measure
    where compared.is_key and deltas.outcome != 'unchanged'
    union all
    select checks.topic_id, dense_rank() over (partition by checks.comparison_id order by checks.topic_id) as turn
    from {{ ref('rankpack', 'proof_checks') }} as checks
    inner join detailed on checks.comparison_id = detailed.comparison_id
    where checks.status = 'fail'
    union all
    select
        scores.topic_id,
        3 * row_number() over (partition by scores.arm_id order by scores.value, scores.topic_id) - 2 as turn
    from {{ ref('rankpack', 'topic_scores') }} as scores
    inner join {{ ref('rankpack', 'primary_measure') }} as primary_measure on scores.measure = primary_measure.measure
    inner join shown_arms on scores.arm_id = shown_arms.arm_id
    where shown_arms.place <= 40
),

first_turns as (
    select topic_id, min(turn) as turn from turns group by topic_id
),

relevant as (
    select topic_id, count(*) as passages from {{ ref('rankpack', 'stg_gains') }}
    where version = 'base' and gain > 0
    group by topic_id
),

sized as (
    select
        topics.topic_id, arms.most_passages,
        coalesce(first_turns.turn = 1, false) as is_worst,
        cast(row_number() over (order by first_turns.turn nulls last, topics.topic_id) as bigint) as place,
        arms.arms * (30 + least(arms.most_passages, {{ k() }} + 10 + coalesce(relevant.passages, 0))) as passages
    from {{ ref('rankpack', 'topic_set') }} as topics
    cross join arms
    left join first_turns on topics.topic_id = first_turns.topic_id
    left join relevant on topics.topic_id = relevant.topic_id
)

select
    topic_id, place, is_worst,
    is_worst or sum(passages) over (order by place rows unbounded preceding) <= 45000 as detailed,
    cast(most_passages as bigint) as most_passages
from sized
