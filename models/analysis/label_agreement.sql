-- One row per named version that judges some pair that base judges too: how far the two agree.
{{ config(meta={'skip_without': 'label_confusion'}) }}

with sides as (
    select version, base_gain as gain, pairs as in_base, 0 as in_version from {{ ref('rankpack', 'label_confusion') }}
    union all
    select version, gain, 0, pairs from {{ ref('rankpack', 'label_confusion') }}
),

totals as (
    select version, gain, cast(sum(in_base) as double) as in_base, cast(sum(in_version) as double) as in_version
    from sides
    group by version, gain
),

-- Krippendorff's ordinal distance between two grades is that between their mid-ranks among all labels.
grades as (
    select
        *,
        sum(in_base) over (partition by version) as pairs,
        sum(in_base + in_version) over (partition by version order by gain rows unbounded preceding)
        - (in_base + in_version) / 2 as mid_rank
    from totals
),

chance as (
    select
        version, pairs,
        {{ steady_sum('in_base * in_version') }} / pairs / pairs as agreement,
        2 * {{ steady_sum('(in_base + in_version) * power(mid_rank - pairs, 2)') }} / (2 * pairs - 1) as distance
    from grades
    group by version, pairs
),

seen as (
    select
        cells.version,
        sum(if(cells.base_gain = cells.gain, cells.pairs, 0)) / sum(cells.pairs) as agreement,
        {{ steady_sum('cells.pairs * power(base.mid_rank - other.mid_rank, 2)') }} / sum(cells.pairs) as distance
    from {{ ref('rankpack', 'label_confusion') }} as cells
    inner join grades as base on cells.version = base.version and cells.base_gain = base.gain
    inner join grades as other on cells.version = other.version and cells.gain = other.gain
    group by cells.version
),

measured as (
    select
        seen.version, labels.role, seen.agreement,
        cast(chance.pairs as bigint) as pairs,
        (seen.agreement - chance.agreement) / nullif(1 - chance.agreement, 0) as kappa,
        1 - seen.distance / nullif(chance.distance, 0) as alpha
    from seen
    inner join chance on seen.version = chance.version
    inner join {{ ref('rankpack', 'study_labels') }} as labels on seen.version = labels.version
)

select
    version, pairs, agreement, kappa, alpha,
    version || ' gives the same gain as the base labels to ' || cast(cast(round(pairs * agreement) as bigint) as string)
    || ' of the ' || {{ counted('pairs', 'pair') }} || ' that both judge'
    || case
        when role = 'overlay' then '. It may list only the labels that it changes, so that is no measure of agreement.'
        when alpha is null then '.'
        -- Krippendorff's own bounds for firm and for tentative conclusions.
        else ': the two agree ' || case when alpha >= 8e-1 then 'well' when alpha >= 667e-3 then 'fairly' else 'poorly' end
            || ' (alpha ' || {{ decimal_text('alpha', '', 2) }} || ', where 0 is chance and 1 is perfect).'
    end as sentence
from measured
