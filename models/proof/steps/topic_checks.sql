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

matched as (
    select
        pair_id, topic_id,
        count(*) > count(treatment_rank) as drops,
        count(*) > count(baseline_rank) as adds,
        coalesce(bool_or(baseline_rank != treatment_rank), false) as moves
    from {{ ref('rankpack', 'pool_matches') }}
    group by pair_id, topic_id
),

repeating as (
    select distinct run_id, topic_id from {{ ref('rankpack', 'duplicate_candidates') }}
),

{% for name, (model, _) in record_checks().items() %}
    {{ name }}_check as (
        select comparison_id, topic_id, {{ first_status('status') }} as status
        from {{ ref('rankpack', model) }}
        group by comparison_id, topic_id
    ),
{% endfor %}

-- A treatment that lists only its top n may lack candidates, but not add any.
{% set sets_differ = 'matched.adds or (matched.drops and comparisons.listed_top is null)' %}
topics as (
    select
        comparisons.comparison_id, comparisons.branch, comparisons.rules_differ, comparisons.budgets_differ,
        comparisons.baseline_rule, pools.topic_id,
        {% for name in record_checks() %}
            {{ name }}_check.status as {{ name }}_status,
        {% endfor %}
        coalesce(baseline_repeats.run_id, treatment_repeats.run_id) is not null as repeats,
        coalesce({{ sets_differ }}, pools.baseline_digest != pools.treatment_digest) as sets_differ,
        coalesce(matched.moves or {{ sets_differ }}, pools.orders_differ) as orders_differ,
        pools.baseline_size != pools.treatment_size and comparisons.listed_top is null as sizes_differ,
        pools.baseline_size + pools.treatment_size = 0 as is_empty,
        case
            when comparisons.listed_top is not null then 'not_observed'
            else if(comparisons.baseline_ranking_id = comparisons.treatment_ranking_id, 'shared', 'pass')
        end as when_equal
    from {{ ref('rankpack', 'study_comparisons') }} as comparisons
    left join {{ ref('rankpack', 'sweep_trials') }} as sweeps on comparisons.sweep = sweeps.sweep
    inner join {{ ref('rankpack', 'pool_digests') }} as pools on comparisons.pair_id = pools.pair_id
    left join matched on pools.pair_id = matched.pair_id and pools.topic_id = matched.topic_id
    {% for side in ['baseline', 'treatment'] %}
        left join repeating as {{ side }}_repeats
            on comparisons.{{ side }}_run_id = {{ side }}_repeats.run_id and pools.topic_id = {{ side }}_repeats.topic_id
    {% endfor %}
    {% for name in record_checks() %}
        left join {{ name }}_check
            on comparisons.{{ name }}_by = {{ name }}_check.comparison_id and pools.topic_id = {{ name }}_check.topic_id
    {% endfor %}
    where comparisons.sweep is null or comparisons.treatment = sweeps.chosen
)

select
    topics.comparison_id, topics.topic_id, designs.check_no, designs.check_name, designs.factor, designs.is_held, topics.branch,
    case designs.check_name
        when 'unique' then if(topics.repeats, 'fail', 'pass')
        when 'ids' then if(topics.sets_differ, 'fail', topics.when_equal)
        when 'count' then if(topics.sizes_differ, 'fail', topics.when_equal)
        when 'order' then if(topics.orders_differ, 'fail', topics.when_equal)
        when 'rule' then if(topics.rules_differ, 'fail', if(topics.baseline_rule = 'observed', 'not_observed', 'pass'))
        when 'budget' then if(topics.budgets_differ, 'fail', 'pass')
        -- Where both pools are empty there is no content to observe, and none is missing.
        when 'hash' then coalesce(topics.hash_status, if(topics.is_empty, 'shared', 'not_observed'))
        {% for name in record_checks() if name != 'hash' %}
            when '{{ name }}' then coalesce(topics.{{ name }}_status, 'not_observed')
        {% endfor %}
    end as outcome
from topics
inner join designs on topics.comparison_id = designs.comparison_id
