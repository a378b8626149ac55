-- One row per named version with gains and ranking measure: whether it orders the declared arms as
-- the base labels do. Kendall's tau-b is the cosine between the two sides' signs over all pairs of arms.
{{ config(meta={'skip_without': "stg_versions where gains_version != 'base'"}) }}

with versions as (
    select versions.version, means.measure, arms.arm_id, means.value
    from {{ ref('rankpack', 'ranking_means') }} as means
    inner join {{ ref('rankpack', 'stg_versions') }} as versions on means.labels_version = versions.version
    inner join {{ ref('rankpack', 'study_arms') }} as arms on means.ranking_id = arms.ranking_id
    where versions.gains_version != 'base' and arms.version = 'base'
),

means as (
    select versions.*, base.value as base_value
    from versions
    inner join {{ ref('rankpack', 'arm_scores') }} as base on versions.arm_id = base.arm_id and versions.measure = base.measure
),

pairs as (
    select
        one.version, one.measure, one.arm_id,
        sign({{ difference('one.value', 'two.value') }}) as way,
        sign({{ difference('one.base_value', 'two.base_value') }}) as base_way
    from means as one
    inner join means as two on one.version = two.version and one.measure = two.measure
),

counted as (
    select
        version, measure,
        count(distinct arm_id) as arms,
        sum(way * base_way) / nullif(sqrt(cast(sum(abs(way)) as double) * sum(abs(base_way))), 0) as tau,
        cast(count(if(way * base_way < 0, 1, null)) / 2 as bigint) as swaps
    from pairs
    group by version, measure
),

reach as (
    select version, count(*) as topics, (select count(*) from {{ ref('rankpack', 'topic_set') }}) - count(*) as others
    from {{ own_topics() }} as judged
    group by version
),

worded as (
    select
        counted.*,
        counted.version || if(
            reach.others > 0,
            ' in its ' || {{ counted('reach.topics', 'topic') }} || ' and the base labels in the other '
            || cast(reach.others as string),
            ''
        ) as labels
    from counted
    left join reach on counted.version = reach.version
)

select
    version, measure, arms, tau, swaps,
    'Under ' || labels || ', ' || case
        when tau is null then measure || ' gives the arms no order to compare.'
        when swaps = 0 then 'no two of the ' || cast(arms as string) || ' arms change places on ' || measure || '.'
        else cast(swaps as string) || ' of the ' || {{ counted('cast(arms * (arms - 1) / 2 as bigint)', 'pair') }}
            || ' of arms change places on ' || measure || ' (tau ' || {{ decimal_text('tau', '', 2) }}
            || ', where 1 is the same order).'
    end as sentence
from worded
