-- One row per declared comparison and topic whose pools differ, with the likeliest reason.
{{ config(meta={'skip_without': "proof_checks where status = 'fail'"}) }}

with failed as (
    select pools.*
    from {{ ref('rankpack', 'pool_overlaps') }} as pools
    inner join {{ ref('rankpack', 'proof_checks') }} as checks
        on pools.comparison_id = checks.comparison_id and pools.topic_id = checks.topic_id
    where checks.check_name = 'ids' and checks.status = 'fail' and checks.branch is null
),

sizes as (
    select ranking_id, topic_id, listed, cut_run_id, cut_sign as score_sign, cuts_by_rank from {{ ref('rankpack', 'pool_sizes') }}
),

-- Each side's whole run (or first stage) as the system listed it, marked with what each pool holds.
listed as (
    {% for side, other in [('baseline', 'treatment'), ('treatment', 'baseline')] %}
        {{ 'union all' if not loop.first }}
        select
            failed.comparison_id, failed.topic_id, '{{ side }}' as side,
            failed.{{ side }}_size as own_size,
            failed.{{ other }}_size as other_size,
            sizes.listed,
            matches.{{ side }}_rank is not null as in_own,
            matches.{{ other }}_rank is not null as in_other,
            {{ merit('runs', 'sizes') }} as merit,
            row_number() over (
                partition by failed.comparison_id, failed.topic_id
                order by {{ merit('runs', 'sizes') }} desc, {{ listing('runs', 'sizes') }} asc, runs.candidate_id desc
            ) as place
        from failed
        inner join sizes
            on failed.{{ side }}_ranking_id = sizes.ranking_id and failed.topic_id = sizes.topic_id
        inner join {{ ref('rankpack', 'all_runs') }} as runs
            on sizes.cut_run_id = runs.run_id and sizes.topic_id = runs.topic_id
        left join {{ ref('rankpack', 'pool_matches') }} as matches
            on
                failed.pair_id = matches.pair_id and failed.topic_id = matches.topic_id
                and runs.candidate_id = matches.candidate_id
    {% endfor %}
),

with_cut as (
    select *, min(if(in_own, merit, null)) over (partition by comparison_id, topic_id, side) as cut_merit
    from listed
),

sides as (
    select
        comparison_id, topic_id, side, other_size, listed,
        count(if(in_other and place <= other_size, 1, null)) = other_size and own_size != other_size and other_size > 0
            as agrees_at_depth,
        count(if(merit = cut_merit, 1, null)) > 1 and bool_and(in_own = in_other or merit = cut_merit) as tied_at_cut
    from with_cut
    group by comparison_id, topic_id, side, own_size, other_size, listed
),

-- One depth must do for all of a side's topics, and the side that mends more of them is to blame.
deepest as (
    select *, max(if(agrees_at_depth, other_size, null)) over (partition by comparison_id, side) as depth
    from sides
),

mended as (
    select comparison_id, topic_id, side, depth, count(*) over (partition by comparison_id, side) as topics
    from deepest
    where agrees_at_depth and other_size = least(depth, listed)
),

depths as (
    select * from mended
    qualify row_number() over (partition by comparison_id, topic_id order by topics desc, side asc) = 1
)

select
    failed.comparison_id, failed.topic_id, depths.side as depth_side, depths.depth, failed.treatment_size,
    case
        when failed.baseline_size = 0 or failed.treatment_size = 0 then 'missing_topic'
        when depths.depth is not null then 'other_depth'
        when not failed.adds then 'lists_top_only'
        when failed.baseline_size = failed.treatment_size and sides.tied_at_cut then 'tie_at_cut'
        else 'other_pool'
    end as cause
from failed
left join sides on failed.comparison_id = sides.comparison_id and failed.topic_id = sides.topic_id and sides.side = 'baseline'
left join depths on failed.comparison_id = depths.comparison_id and failed.topic_id = depths.topic_id
