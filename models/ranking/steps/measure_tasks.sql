-- One row per scoring, ordering and measure to compute. Every measure reads the pool as ranked. In a
-- study, the primary one also reads the four orderings that size the diagnoses, and `low` and `high`,
-- the ends of a declared comparison's range. There a base arm is also scored under each version of the
-- gains that no arm of its ranking reads, with a negative scoring_id.
with arms as (
    select * from {{ ref('rankpack', 'study_arms') }}
    where scored and exists (select 1 from {{ ref('rankpack', 'stg_settings') }} as settings where settings.scope = 'study')
),

unread as (
    select arms.ranking_id, versions.labels_version
    from arms
    cross join {{ ref('rankpack', 'stg_versions') }} as versions
    where arms.version = 'base' and versions.gains_version != 'base'
    except
    select ranking_id, labels_version from arms
),

lenses as (
    select scoring_id, ranking_id, labels_version, 'ranked' as ordering, 0 as comparison_no
    from {{ ref('rankpack', 'study_arms') }}
    where scored
    union
    select arms.scoring_id, arms.ranking_id, arms.labels_version, orderings.ordering, 0
    from arms
    cross join {{ rows_of(['ordering'], [['ideal'], ['pool_by_gain'], ['ties_best'], ['ties_worst']]) }} as orderings
    {% for side in ['baseline', 'treatment'] %}
        union
        select arms.scoring_id, arms.ranking_id, arms.labels_version, bounds.ordering, comparisons.comparison_no
        from {{ ref('rankpack', 'study_comparisons') }} as comparisons
        inner join arms on comparisons.{{ side }} = arms.arm_id
        cross join {{ rows_of(['ordering'], [['low'], ['high']]) }} as bounds
        where comparisons.branch is null and comparisons.sweep is null
    {% endfor %}
    union all
    select -row_number() over (order by ranking_id, labels_version), ranking_id, labels_version, 'ranked', 0 from unread
)

select
    row_number() over (order by lenses.scoring_id, measures.measure_no, lenses.ordering, lenses.comparison_no) as task_id,
    lenses.scoring_id, lenses.ranking_id, lenses.labels_version, lenses.ordering, lenses.comparison_no,
    measures.measure_no, measures.family, measures.model, measures.mapped_gains, measures.mapped_worths,
    {% for name in measure_catalog().parameters %}
        measures.{{ name }}{{ ',' if not loop.last }}
    {% endfor %}
from lenses
cross join {{ ref('rankpack', 'ranking_measures') }} as measures
where lenses.ordering = 'ranked' or measures.measure_no = 1
