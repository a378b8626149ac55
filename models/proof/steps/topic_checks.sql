-- One row per comparison, topic and check, whether or not the design asks for it.
with recorded as (
    select records_id, topic_id, check_name, {{ first_status('status') }} as status
    from {{ ref('rankpack', 'record_checks') }}
    group by records_id, topic_id, check_name
),

repeating as (
    select distinct comparison_id, topic_id from {{ ref('rankpack', 'check_unique') }}
),

topics as (
    select
        pools.*, comparisons.records_id, comparisons.rules_differ, comparisons.budgets_differ,
        comparisons.baseline_rule, comparisons.branch,
        repeating.topic_id is not null as repeats,
        case
            when pools.listed_top is not null then 'not_observed'
            else if(pools.baseline_ranking_id = pools.treatment_ranking_id, 'shared', 'pass')
        end as when_equal
    from {{ ref('rankpack', 'pool_overlaps') }} as pools
    inner join {{ ref('rankpack', 'study_comparisons') }} as comparisons
        on pools.comparison_id = comparisons.comparison_id
    left join repeating on pools.comparison_id = repeating.comparison_id and pools.topic_id = repeating.topic_id
    left join {{ ref('rankpack', 'sweep_trials') }} as sweeps on comparisons.sweep = sweeps.sweep
    where comparisons.sweep is null or comparisons.treatment = sweeps.chosen
)

select
    topics.comparison_id, topics.topic_id, checks.check_name, checks.is_held, topics.branch,
    case checks.check_name
        when 'unique' then if(topics.repeats, 'fail', 'pass')
        when 'ids' then if(topics.sets_differ, 'fail', topics.when_equal)
        when 'count'
            then if(topics.baseline_size != topics.treatment_size and topics.listed_top is null, 'fail', topics.when_equal)
        when 'order' then if(topics.orders_differ, 'fail', topics.when_equal)
        when 'rule' then if(topics.rules_differ, 'fail', if(topics.baseline_rule = 'observed', 'not_observed', 'pass'))
        when 'budget' then if(topics.budgets_differ, 'fail', 'pass')
        -- Where both pools are empty there is no content to observe, and none is missing.
        when 'hash'
            then coalesce(recorded.status, if(topics.baseline_size + topics.treatment_size = 0, 'shared', 'not_observed'))
        else coalesce(recorded.status, 'not_observed')
    end as status
from topics
inner join {{ ref('rankpack', 'comparison_checks') }} as checks on topics.comparison_id = checks.comparison_id
left join recorded
    on
        topics.records_id = recorded.records_id and topics.topic_id = recorded.topic_id
        and checks.check_name = recorded.check_name
