-- One row per missing label that bears on a range in unjudged_ranges. For a ranking, `influence` is what
-- its topic moves the mean delta in its end of the range, shared among the labels that this end grants
-- by their difference in discount.
{{ config(meta={'skip_without': 'unjudged_ranges where open > 0'}) }}

with ranged as (
    select comparisons.*
    from {{ ref('rankpack', 'unjudged_ranges') }} as ranges
    inner join {{ ref('rankpack', 'primary_measure') }} as primary_measure on ranges.measure = primary_measure.measure
    inner join {{ ref('rankpack', 'study_comparisons') }} as comparisons on ranges.comparison_id = comparisons.comparison_id
    where ranges.open > 0
),

sides as (
    {% for side, sign in {'baseline': -1, 'treatment': 1}.items() %}
        {{ 'union all' if not loop.first }}
        select ranged.comparison_no, scores.scoring_id, scores.topic_id, scores.value, {{ sign }} as sign
        from ranged
        inner join {{ ref('rankpack', 'task_scores') }} as scores on ranged.{{ side }}_scoring_id = scores.scoring_id
        where scores.measure_no = 1 and scores.ordering = 'ranked'
    {% endfor %}
),

paired as (
    select comparison_no, topic_id, count(*) over (partition by comparison_no) as topics
    from sides
    group by comparison_no, topic_id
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
        tops.comparison_no, tops.topic_id, tops.candidate_id, tops.bound,
        moves.move / if(measures.summary = 'sum', 1, paired.topics) as move,
        abs({{ discount.format('tops.baseline_rank') }} - {{ discount.format('tops.treatment_rank') }}) as gap
    from {{ ref('rankpack', 'unjudged_tops') }} as tops
    inner join paired on tops.comparison_no = paired.comparison_no and tops.topic_id = paired.topic_id
    inner join {{ ref('rankpack', 'ranking_measures') }} as measures on measures.measure_no = 1
    left join moves on tops.comparison_no = moves.comparison_no and tops.topic_id = moves.topic_id and tops.bound = moves.bound
),

gaps as (
    select comparison_no, topic_id, bound, sum(gap) as gap from unjudged group by comparison_no, topic_id, bound
),

labels as (
    select topic_id, {{ explode('candidates') }} as candidate_id, claim_id, worth as influence
    from {{ ref('rankpack', 'open_supports') }}
    union all
    select unjudged.topic_id, unjudged.candidate_id, null, round({{ ratio('unjudged.move * unjudged.gap', 'gaps.gap') }}, 12)
    from unjudged
    left join gaps
        on unjudged.comparison_no = gaps.comparison_no and unjudged.topic_id = gaps.topic_id and unjudged.bound = gaps.bound
)

select topic_id, candidate_id, claim_id, max(influence) as influence
from labels
group by topic_id, candidate_id, claim_id
