-- One row per invalid declared comparison and likely cause, with how to mend it.
{{ config(meta={'skip_without': "proof_checks where status = 'fail'"}) }}

with advice as {{ rows_of(['cause', 'explanation', 'remedy'], [
    ('missing_topic', 'One run lacks the topic.',
     'Run the missing topics, or list only the shared ones in the topics table.'),
    ('other_depth', 'The arms use different depths: the pools agree when the [side] is cut at depth [depth].',
     'Set depth [depth] on the [side] arm (with compare, --depth [depth]).'),
    ('lists_top_only', 'The treatment lists only part of the baseline pool, at most [size] candidates.',
     'If it lists only its best [size], set listed_top on its run card (with compare, --listed-top [size]).'),
    ('tie_at_cut', 'Candidates tied in score at the depth cut changed places.',
     'Rerank the very pool that the baseline lists, or leave the topic out of the topics table.'),
    ('other_pool', 'The treatment was made from another pool than the baseline.',
     'Compare with the first-stage run that was really reranked, or compare whole systems (set design to system).'),
    ('unique', 'A run lists a candidate twice in one topic.', 'Remove the repeated rows from the run.'),
    ('hash', 'The content under an id changed between the arms.',
     'Run both arms on one capture of the passages, or compare whole systems (set design to system).'),
    ('gain', 'The arms are scored on different labels, or a label was edited after the run.',
     'Give both arms one version, with the labels that their runs recorded. Put revisions in another, named one.'),
    ('claims', 'The arms read different claims or supports.', 'Give both arms one version.'),
    ('order', 'The order changed too.', 'Pack one run with both arms, or compare whole systems (set design to system).'),
    ('rule', 'The packing rule changed too.', 'Add an arm between the two, so that each step changes one thing.'),
    ('budget', 'The budget changed too.', 'Add an arm between the two, so that each step changes one thing.'),
    ('cost', 'The arms count costs differently.',
     'Give both arms one version of costs, and count a whole passage in contexts as costs does.'),
    ('cluster', 'The arms read different clusters.', 'Give both arms one version of clusters.'),
]) }},

-- The topics whose pools differ.
failed as (
    select comparisons.comparison_id, comparisons.baseline_ranking_id, comparisons.treatment_ranking_id, pools.*
    from {{ ref('rankpack', 'proof_checks') }} as checks
    inner join {{ ref('rankpack', 'study_comparisons') }} as comparisons on checks.comparison_id = comparisons.comparison_id
    inner join {{ ref('rankpack', 'pool_digests') }} as pools
        on comparisons.pair_id = pools.pair_id and checks.topic_id = pools.topic_id
    where checks.check_name = 'ids' and checks.status = 'fail' and checks.branch is null
),

adding as (
    select distinct pair_id, topic_id from {{ ref('rankpack', 'pool_matches') }} where baseline_rank is null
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
),

found as (
    select
        failed.comparison_id, failed.topic_id,
        case
            when failed.baseline_size = 0 or failed.treatment_size = 0 then 'missing_topic'
            when depths.depth is not null then 'other_depth'
            when adding.pair_id is null then 'lists_top_only'
            when failed.baseline_size = failed.treatment_size and sides.tied_at_cut then 'tie_at_cut'
            else 'other_pool'
        end as cause,
        depths.side as depth_side, depths.depth, failed.treatment_size
    from failed
    left join adding on failed.pair_id = adding.pair_id and failed.topic_id = adding.topic_id
    left join sides
        on failed.comparison_id = sides.comparison_id and failed.topic_id = sides.topic_id and sides.side = 'baseline'
    left join depths on failed.comparison_id = depths.comparison_id and failed.topic_id = depths.topic_id
    union all
    select comparison_id, topic_id, check_name, null, null, null from {{ ref('rankpack', 'proof_checks') }}
    where status = 'fail' and branch is null and check_name not in ('ids', 'count')
),

causes as (
    select
        comparison_id, cause,
        count(*) as topics,
        {{ some_of('topic_id') }} as examples,
        coalesce(depth_side, '') as side,
        max(depth) as depth,
        coalesce(max(treatment_size), 0) as listed
    from found
    group by comparison_id, cause, depth_side
)

select
    causes.comparison_id, causes.cause, causes.topics, causes.examples, causes.depth,
    {% for column in ['explanation', 'remedy'] %}
        replace(replace(replace(
            advice.{{ column }}, '[side]', causes.side), '[depth]', cast(coalesce(causes.depth, 0) as string)),
            '[size]', cast(causes.listed as string)
        ) as {{ column }}{{ ',' if loop.first }}
    {% endfor %}
from causes
inner join advice on causes.cause = advice.cause
