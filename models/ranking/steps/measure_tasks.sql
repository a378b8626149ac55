-- One row per scoring, measure and ordering to compute. Every measure reads the pool as ranked; in
-- a study the primary one also reads the orderings that size the diagnoses.
with scorings as (
    select distinct scoring_id, ranking_id, labels_version from {{ ref('rankpack', 'study_arms') }} where scored
),

orderings as {{ rows_of(['ordering'], [['ranked'], ['ideal'], ['pool_by_gain'], ['ties_best'], ['ties_worst']]) }}

select
    row_number() over (order by scorings.scoring_id, measures.measure_no, orderings.ordering) as task_id,
    scorings.scoring_id, scorings.ranking_id, scorings.labels_version, orderings.ordering,
    measures.measure_no, measures.family, measures.model,
    {% for name in measure_catalog().parameters %}
        measures.{{ name }}{{ ',' if not loop.last }}
    {% endfor %}
from scorings
cross join {{ ref('rankpack', 'ranking_measures') }} as measures
cross join orderings
cross join {{ ref('rankpack', 'stg_settings') }} as settings
where orderings.ordering = 'ranked' or (measures.measure_no = 1 and settings.scope = 'study')
