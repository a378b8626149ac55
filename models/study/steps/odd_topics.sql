-- One row per given run and topic that may list a candidate twice, or that lists the topic's own id.
-- Sorting each topic's hashes finds repeats at half the cost of grouping its ids.
with topics as (
    select
        run_id, topic_id,
        {{ collect('hash(candidate_id)') }} as hashed_ids,
        bool_or(candidate_id = topic_id) as lists_own_id
    from {{ ref('rankpack', 'stg_runs') }}
    group by run_id, topic_id
),

{% set equals_next = item('hashed_ids', 'nth') ~ ' = ' ~ item('hashed_ids', 'nth + 1') %}
checked as (
    select
        run_id, topic_id, lists_own_id,
        {{ size(keep(series(size('hashed_ids')), 'nth', equals_next)) }} > 0 as may_repeat
    from topics
)

select run_id, topic_id, may_repeat, lists_own_id from checked
where may_repeat or lists_own_id
