-- One row per declared comparison whose arms are scored: how many labels are open in either top k,
-- and the primary measure's mean delta when they fall the baseline's way and the treatment's.
{{ config(meta={'skip_without': 'study_comparisons'}) }}

with scores as (
    select * from {{ ref('rankpack', 'task_scores') }} where measure_no = 1
),

{% for side in ['baseline', 'treatment'] %}
    {{ side }} as (
        select comparisons.comparison_id, bounds.bound, ranked.topic_id, coalesce(granted.value, ranked.value) as value
        from {{ ref('rankpack', 'study_comparisons') }} as comparisons
        inner join {{ ref('rankpack', 'study_arms') }} as arms on comparisons.{{ side }} = arms.arm_id
        inner join scores as ranked on arms.scoring_id = ranked.scoring_id and ranked.ordering = 'ranked'
        cross join {{ rows_of(['bound'], [['low'], ['high']]) }} as bounds
        left join scores as granted
            on
                comparisons.comparison_no = granted.comparison_no and bounds.bound = granted.ordering
                and ranked.scoring_id = granted.scoring_id and ranked.topic_id = granted.topic_id
        where comparisons.branch is null and comparisons.sweep is null
    ),
{% endfor %}

means as (
    select
        baseline.comparison_id, baseline.bound, measures.measure,
        {{ over_topics('baseline.value', 'measures.summary') }} as baseline,
        {{ over_topics('treatment.value', 'measures.summary') }} as treatment
    from baseline
    inner join treatment
        on
            baseline.comparison_id = treatment.comparison_id and baseline.bound = treatment.bound
            and baseline.topic_id = treatment.topic_id
    inner join {{ ref('rankpack', 'ranking_measures') }} as measures on measures.measure_no = 1
    group by baseline.comparison_id, baseline.bound, measures.measure, measures.summary
),

open_counts as (
    select comparison_id, count(*) as open from {{ ref('rankpack', 'open_judgments') }} group by comparison_id
)

select
    means.comparison_id, means.measure,
    coalesce(open_counts.open, 0) as open,
    {% for bound in ['low', 'high'] %}
        max(if(means.bound = '{{ bound }}', {{ difference('means.treatment', 'means.baseline') }}, null))
            as {{ bound }}{{ ',' if loop.first }}
    {% endfor %}
from means
left join open_counts on means.comparison_id = open_counts.comparison_id
group by means.comparison_id, means.measure, open_counts.open
