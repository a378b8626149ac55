-- One row per comparison, topic and check: the factor that it watches, whether the design holds that fixed, and the outcome.
with checks as {{ rows_of(['check_no', 'check_name', 'factor', 'for_packing', 'held_by'], [
    (1, 'unique', 'uniqueness', false, 'reranking packing budget system'),
    (2, 'ids', 'pool', false, 'reranking packing budget'),
    (3, 'count', 'pool size', false, 'reranking packing budget'),
    (4, 'hash', 'content', false, 'reranking packing budget'),
    (5, 'gain', 'labels', false, 'reranking packing budget system'),
    (6, 'claims', 'claims', false, 'reranking packing budget system'),
    (7, 'order', 'order', false, 'packing budget'),
    (8, 'rule', 'rule', true, 'reranking budget'),
    (9, 'budget', 'budget', true, 'reranking packing'),
    (10, 'cost', 'costs', true, 'reranking packing budget'),
    (11, 'cluster', 'clusters', true, 'reranking packing budget'),
]) }},

designs as (
    select
        comparisons.comparison_id, checks.check_no, checks.check_name, checks.factor,
        array_contains({{ split('checks.held_by', ' ') }}, comparisons.design) as is_held
    from {{ ref('rankpack', 'study_comparisons') }} as comparisons
    cross join checks
    where comparisons.packs or comparisons.design in ('packing', 'budget') or not checks.for_packing
),

{% set of_records = ['hash', 'gain', 'claims', 'cost', 'cluster'] %}
statuses as (
    select records_id, topic_id, check_name, {{ first_status('status') }} as status
    from {{ ref('rankpack', 'record_checks') }}
    group by records_id, topic_id, check_name
),

recorded as (
    select
        records_id, topic_id,
        {% for name in of_records %}
            max(if(check_name = '{{ name }}', status, null)) as {{ name }}_status{{ ',' if not loop.last }}
        {% endfor %}
    from statuses
    group by records_id, topic_id
),

repeating as (
    select distinct comparison_id, topic_id from {{ ref('rankpack', 'check_unique') }}
),

topics as (
    select
        pools.*, comparisons.rules_differ, comparisons.budgets_differ, comparisons.baseline_rule, comparisons.branch,
        recorded.{{ of_records | join('_status, recorded.') }}_status,
        repeating.topic_id is not null as repeats,
        case
            when pools.listed_top is not null then 'not_observed'
            else if(pools.baseline_ranking_id = pools.treatment_ranking_id, 'shared', 'pass')
        end as when_equal
    from {{ ref('rankpack', 'pool_overlaps') }} as pools
    inner join {{ ref('rankpack', 'study_comparisons') }} as comparisons
        on pools.comparison_id = comparisons.comparison_id
    left join recorded on comparisons.records_id = recorded.records_id and pools.topic_id = recorded.topic_id
    left join repeating on pools.comparison_id = repeating.comparison_id and pools.topic_id = repeating.topic_id
    left join {{ ref('rankpack', 'sweep_trials') }} as sweeps on comparisons.sweep = sweeps.sweep
    where comparisons.sweep is null or comparisons.treatment = sweeps.chosen
)

select
    topics.comparison_id, topics.topic_id, designs.check_no, designs.check_name, designs.factor, designs.is_held, topics.branch,
    case designs.check_name
        when 'unique' then if(topics.repeats, 'fail', 'pass')
        when 'ids' then if(topics.sets_differ, 'fail', topics.when_equal)
        when 'count'
            then if(topics.baseline_size != topics.treatment_size and topics.listed_top is null, 'fail', topics.when_equal)
        when 'order' then if(topics.orders_differ, 'fail', topics.when_equal)
        when 'rule' then if(topics.rules_differ, 'fail', if(topics.baseline_rule = 'observed', 'not_observed', 'pass'))
        when 'budget' then if(topics.budgets_differ, 'fail', 'pass')
        -- Where both pools are empty there is no content to observe, and none is missing.
        when 'hash'
            then coalesce(topics.hash_status, if(topics.baseline_size + topics.treatment_size = 0, 'shared', 'not_observed'))
        {% for name in of_records[1:] %}
            when '{{ name }}' then coalesce(topics.{{ name }}_status, 'not_observed')
        {% endfor %}
    end as outcome
from topics
inner join designs on topics.comparison_id = designs.comparison_id
