-- One row per measure that has a better direction and declared arm that reads no labels. An arm that
-- is only in a sweep is left out: among many, the top score is partly luck.
with placed as (
    select
        scores.measure, scores.arm_id, scores.value, measures.better,
        cast(rank() over (partition by scores.measure order by round(scores.value * measures.better, 9) desc) as bigint) as place
    from {{ ref('rankpack', 'arm_scores') }} as scores
    inner join {{ ref('rankpack', 'study_arms') }} as arms on scores.arm_id = arms.arm_id
    inner join {{ ref('rankpack', 'study_measures') }} as measures on scores.measure = measures.measure
    where
        arms.branch is null and not arms.reads_labels and measures.better != 0
        and (arms.sweep is null or arms.arm_id in (
            select {{ explode(list_of('compared.baseline', 'compared.treatment')) }}
            from {{ declared('comparisons') }} as compared
        ))
),

-- Each declared comparison, as either of its arms sees it.
duels as (
    {% for arm, rival, way in [('treatment', 'baseline', 1), ('baseline', 'treatment', -1)] %}
        {{ 'union all' if not loop.first }}
        select
            findings.measure, comparisons.{{ arm }} as arm_id, rivals.arm_id as rival, rivals.place as rival_place,
            findings.finding in ('rose', 'fell') as is_clear,
            findings.delta * rivals.better * {{ way }} > 0 as is_ahead
        from {{ ref('rankpack', 'findings') }} as findings
        inner join {{ ref('rankpack', 'study_comparisons') }} as comparisons on findings.comparison_id = comparisons.comparison_id
        inner join placed as rivals on findings.measure = rivals.measure and comparisons.{{ rival }} = rivals.arm_id
    {% endfor %}
),

records as (
    select
        measure, arm_id,
        array_sort(array_distinct({{ collect_if('rival', 'is_clear and is_ahead') }})) as beats,
        bool_or(if(rival_place = 1, not is_clear, null)) as ties
    from duels
    group by measure, arm_id
)

select
    placed.measure, placed.arm_id, placed.place, placed.value,
    coalesce(records.beats, {{ empty_list('string') }}) as beats,
    placed.place = 1 or records.ties as tied_with_best
from placed
left join records on placed.measure = records.measure and placed.arm_id = records.arm_id
