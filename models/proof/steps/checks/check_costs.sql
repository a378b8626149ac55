-- The `cost` check: one row per comparison that it is run for, topic and status, and one per candidate that fails.
{{ config(meta={'skip_without': 'study_comparisons where packs'}) }}

with records as (
    select * from {{ ref('rankpack', 'study_comparisons') }} where comparison_id = cost_by
),

sides as (
    select
        records.comparison_id, matches.topic_id, matches.candidate_id,
        {% for side in ['baseline', 'treatment'] %}
            {{ side }}.cost as {{ side }}_listed,
            {{ side }}.unit as {{ side }}_unit,
            if(records.{{ side }}_log is null, {{ side }}.cost, {{ side }}_log.cost) as {{ side }}_paid,
        {% endfor %}
        baseline.given_in != treatment.given_in as two_versions,
        coalesce(baseline_log.is_logged_cost, false) or coalesce(treatment_log.is_logged_cost, false) as is_logged
    from {{ ref('rankpack', 'pool_matches') }} as matches
    inner join records on matches.pair_id = records.pair_id
    {{ join_both_sides(ref('rankpack', 'stg_costs'), 'costs') }}
    {% for side in ['baseline', 'treatment'] %}
        left join {{ ref('rankpack', 'observed_passages') }} as {{ side }}_log
            on
                records.{{ side }}_log = {{ side }}_log.arm_id and matches.topic_id = {{ side }}_log.topic_id
                and matches.candidate_id = {{ side }}_log.candidate_id and not {{ side }}_log.clipped
    {% endfor %}
    where records.packs and matches.baseline_rank is not null and matches.treatment_rank is not null
),

-- An observed arm has a cost of its own only for what it packed whole. Otherwise `costs` speaks for both.
costs as (
    select
        *,
        if(baseline_paid + treatment_paid is null, baseline_listed, baseline_paid) as baseline_cost,
        if(baseline_paid + treatment_paid is null, treatment_listed, treatment_paid) as treatment_cost
    from sides
),

compared as (
    select
        comparison_id, topic_id, candidate_id,
        case
            when baseline_cost != treatment_cost or baseline_unit != treatment_unit then 'fail'
            when baseline_cost is null or treatment_cost is null then 'not_observed'
            else if(two_versions or (is_logged and baseline_paid = treatment_paid), 'pass', 'shared')
        end as status,
        concat_ws(' ', cast(baseline_cost as string), nullif(baseline_unit, treatment_unit)) as baseline_value,
        concat_ws(' ', cast(treatment_cost as string), nullif(treatment_unit, baseline_unit)) as treatment_value
    from costs
)

select distinct comparison_id, topic_id, status, {{ failures_only("'cost'") }}
from compared
