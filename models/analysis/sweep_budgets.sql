-- One row per sweep on Coverage and run in it: the least budget at which the run reaches the baseline's
-- coverage. Under `prefix` a claim comes in with its first passage, so every budget is known at once.
{{ config(meta={'skip_without': "sweep_trials where measure = 'Coverage'"}) }}

with scores as (
    select scores.*, arms.arm_no, arms.labels_version, arms.costs_version, packing.offer_id
    from {{ ref('rankpack', 'sweep_scores') }} as scores
    inner join {{ ref('rankpack', 'study_arms') }} as arms on scores.arm_id = arms.arm_id
    inner join {{ ref('rankpack', 'packing_arms') }} as packing on scores.arm_id = packing.arm_id
    where scores.measure = 'Coverage'
),

-- A run stands for the pool of its first arm in the sweep.
runs as (
    select
        scores.sweep, scores.run_id, trials.baseline, trials.topics, baseline.labels_version, baseline.value as target,
        min_by(scores.offer_id, scores.arm_no) as offer_id
    from scores
    inner join {{ ref('rankpack', 'sweep_trials') }} as trials on scores.sweep = trials.sweep
    inner join scores as baseline on trials.baseline = baseline.arm_id
    group by scores.sweep, scores.run_id, trials.baseline, trials.topics, baseline.labels_version, baseline.value
),

spans as (
    select
        offer_id, topic_id, claim_nos,
        sum(cost) over (partition by offer_id, topic_id order by rank rows unbounded preceding) as budget,
        bool_and(cost is not null) over (partition by offer_id) as is_priced
    from {{ ref('rankpack', 'pool_passages') }}
    where offer_id in (select runs.offer_id from runs)
),

entries as (
    select offer_id, topic_id, claim_no, min(budget) as budget
    from (select offer_id, topic_id, budget, {{ explode('claim_nos') }} as claim_no from spans where is_priced) as supports
    group by offer_id, topic_id, claim_no
),

curves as (
    select
        runs.sweep, runs.run_id, entries.budget,
        sum({{ item('offers.weights', 'entries.claim_no') }} / offers.weight / runs.topics) over (
            partition by runs.sweep, runs.run_id order by entries.budget, entries.topic_id, entries.claim_no
            rows unbounded preceding
        ) >= runs.target - 1e-9 as reaches
    from runs
    inner join entries on runs.offer_id = entries.offer_id
    inner join {{ ref('rankpack', 'offers') }} as offers
        on entries.offer_id = offers.offer_id and entries.topic_id = offers.topic_id
    where offers.weight > 0
),

exact as (
    select sweep, run_id, cast(min(budget) as bigint) as budget from curves where reaches group by sweep, run_id
),

found as (
    select
        runs.sweep, runs.run_id, runs.baseline, runs.target,
        if(runs.target = 0, 0, exact.budget) as least_budget,
        min(tried.budget) as tried_budget,
        min_by(tried.arm_id, {{ record(budget='tried.budget', value='0 - tried.value', arm_no='tried.arm_no') }}) as tried_arm
    from runs
    left join exact on runs.sweep = exact.sweep and runs.run_id = exact.run_id
    left join scores as tried
        on
            runs.run_id = tried.run_id and runs.labels_version = tried.labels_version and not tried.reads_labels
            and tried.value >= runs.target - 1e-9 and tried.budget is not null
    group by runs.sweep, runs.run_id, runs.baseline, runs.target, exact.budget
)

select
    sweep, run_id, target, least_budget, tried_budget, tried_arm,
    'Packed from the top until a passage does not fit, ' || run_id
    || if(least_budget is null, ' is not seen to reach ', ' reaches ') || 'the Coverage of ' || baseline
    || ' (' || {{ decimal_text('target') }} || ') at '
    || coalesce('a budget of ' || cast(least_budget as string), 'any budget') || '.' as sentence
from found
