-- One row per scoring and ordering that a study scores beyond its arms as ranked: the four that size
-- the diagnoses; `low` and `high`, the ends of a declared comparison's range; and each base arm under
-- each version of the gains that no arm of its ranking reads, with a negative scoring_id.
{{ config(meta={'skip_without': "stg_settings where scope = 'study'"}) }}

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
)

select distinct
    arms.scoring_id, arms.ranking_id, arms.labels_version, orderings.ordering, 0 as comparison_no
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
