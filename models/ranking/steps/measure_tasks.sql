-- One row per scoring, ordering and measure to compute. Every measure reads the pool as ranked. The
-- primary one also reads the other orderings of `study_lenses`.
with scorings as (
    select distinct scoring_id, ranking_id, labels_version from {{ ref('rankpack', 'study_arms') }} where scored
),

lenses as (
    select scoring_id, ranking_id, labels_version, 'ranked' as ordering, 0 as comparison_no from scorings
    union all
    select scoring_id, ranking_id, labels_version, ordering, comparison_no from {{ ref('rankpack', 'study_lenses') }}
)

select
    row_number() over (order by lenses.scoring_id, measures.measure_no, lenses.ordering, lenses.comparison_no) as task_id,
    lenses.scoring_id, lenses.ranking_id, lenses.labels_version, lenses.ordering, lenses.comparison_no,
    measures.measure_no, measures.family, measures.model,
    {% for name in measure_catalog().parameters %}
        measures.{{ name }}{{ ',' if not loop.last }}
    {% endfor %}
from lenses
cross join {{ ref('rankpack', 'ranking_measures') }} as measures
where lenses.ordering = 'ranked' or measures.measure_no = 1
