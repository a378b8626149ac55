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

found as (
    select comparison_id, topic_id, cause, depth_side, depth, treatment_size from {{ ref('rankpack', 'pool_causes') }}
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
