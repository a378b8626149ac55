-- One row per declared comparison, topic that both arms score, and unjudged candidate in either top k.
-- `influence` estimates how far its label can move the primary measure's mean delta: what its topic
-- moves in its end of the range, shared among the granted labels by their difference in discount.
{{ config(meta={'skip_without': 'unjudged_tops'}) }}

with sides as (
    {% for side, sign in {'baseline': -1, 'treatment': 1}.items() %}
        {{ 'union all' if not loop.first }}
        select
            comparisons.comparison_id, comparisons.comparison_no, scores.scoring_id, scores.topic_id, scores.value,
            {{ sign }} as sign
        from {{ ref('rankpack', 'study_comparisons') }} as comparisons
        inner join {{ ref('rankpack', 'study_arms') }} as arms on comparisons.{{ side }} = arms.arm_id
        inner join {{ ref('rankpack', 'task_scores') }} as scores on arms.scoring_id = scores.scoring_id
        where comparisons.branch is null and comparisons.sweep is null and scores.measure_no = 1 and scores.ordering = 'ranked'
    {% endfor %}
),

paired as (
    select comparison_id, comparison_no, topic_id, count(*) over (partition by comparison_no) as topics
    from sides
    group by comparison_id, comparison_no, topic_id
    having count(*) = 2
),

moves as (
    select
        sides.comparison_no, sides.topic_id, cases.ordering as bound,
        abs(sum(sides.sign * (cases.value - sides.value))) as move
    from sides
    inner join {{ ref('rankpack', 'task_scores') }} as cases
        on sides.comparison_no = cases.comparison_no and sides.scoring_id = cases.scoring_id and sides.topic_id = cases.topic_id
    group by sides.comparison_no, sides.topic_id, cases.ordering
),

{% set discount = 'coalesce(if({0} <= coalesce(measures.cutoff, {0}), 1 / log2({0} + 1), null), 0)' %}
unjudged as (
    select
        paired.comparison_id, tops.comparison_no, tops.topic_id, tops.candidate_id, tops.bound,
        moves.move / if(measures.summary = 'sum', 1, paired.topics) as move,
        abs({{ discount.format('tops.baseline_rank') }} - {{ discount.format('tops.treatment_rank') }}) as gap
    from {{ ref('rankpack', 'unjudged_tops') }} as tops
    inner join paired on tops.comparison_no = paired.comparison_no and tops.topic_id = paired.topic_id
    inner join {{ ref('rankpack', 'ranking_measures') }} as measures on measures.measure_no = 1
    left join moves on tops.comparison_no = moves.comparison_no and tops.topic_id = moves.topic_id and tops.bound = moves.bound
),

gaps as (
    select comparison_no, topic_id, bound, sum(gap) as gap from unjudged group by comparison_no, topic_id, bound
)

select
    unjudged.comparison_id, unjudged.topic_id, unjudged.candidate_id,
    round({{ ratio('unjudged.move * unjudged.gap', 'gaps.gap') }}, 12) as influence
from unjudged
left join gaps
    on unjudged.comparison_no = gaps.comparison_no and unjudged.topic_id = gaps.topic_id and unjudged.bound = gaps.bound
