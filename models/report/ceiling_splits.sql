-- One row per arm with a coverage ceiling: where its claim weight went, as macro averages that add up to 1.
{{ config(meta={'skip_without': 'coverage_ceilings'}) }}

with means as (
    select
        arm_id, branch,
        {% for share in ['coverage', 'lost_by_rule', 'cannot_fit', 'absent_from_pool', 'best_coverage', 'best_coverage_high'] %}
            {{ steady_sum(share) }} / count(*) as {{ share }},
        {% endfor %}
        count(*) as topics,
        count(if(method = 'unproven', 1, null)) as unproven
    from {{ ref('rankpack', 'coverage_ceilings') }}
    group by arm_id, branch
)

select
    means.arm_id, means.coverage, means.lost_by_rule, means.cannot_fit, means.absent_from_pool, means.topics, means.branch,
    means.best_coverage as best_low,
    means.best_coverage_high as best_high,
    means.unproven,
    case when means.unproven > 0 then
        'The best coverage possible for ' || means.arm_id || ' lies between ' || {{ decimal_text('means.best_coverage') }}
        || ' and ' || {{ decimal_text('means.best_coverage_high') }} || ': it is not proven in '
        || {{ counted('means.unproven', 'topic') }} || '. Raise ceiling_seconds in settings'
        || if(arms.rule = 'observed', ', and give every pool candidate a cost.', ' to search for longer.')
    end as sentence
from means
inner join {{ ref('rankpack', 'study_arms') }} as arms on means.arm_id = arms.arm_id
