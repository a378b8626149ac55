-- One row per sweep: its objective, its baseline, the arm that is best on all topics, and the mean delta
-- of the arm that is best on the folds other than a topic's own. `scores` has every arm's means.
-- `unearned` is the part of that delta from the `gaps`, topics that the baseline lacks.
{{ config(meta={'skip_without': 'study_arms where sweep is not null'}) }}

with arms as (
    select
        arm_id, sweep, arm_no, scoring_id, rule, claims_version, reads_labels,
        min_by(arm_id, arm_no) over (partition by sweep) as baseline,
        count(*) over (partition by sweep) as arms,
        count(if(reads_labels, null, 1)) over (partition by sweep) as choices
    from {{ ref('rankpack', 'study_arms') }}
    where sweep is not null
),

folds as (
    select topic_id, weight, coalesce(fold, cast((row_number() over (order by md5(topic_id)) - 1) % 5 as string)) as fold
    from {{ ref('rankpack', 'topic_set') }}
),

claimed as (
    select distinct claims.version
    from {{ ref('rankpack', 'stg_claims') }} as claims
    inner join folds on claims.topic_id = folds.topic_id
    where claims.weight > 0
),

objectives as (
    select
        arms.*,
        case
            when arms.rule is null then primary_measure.measure
            when claimed.version is null then 'PackedGain'
            else 'Coverage'
        end as measure
    from arms
    cross join {{ ref('rankpack', 'primary_measure') }} as primary_measure
    left join claimed on arms.claims_version = claimed.version
),

given as (
    select
        objectives.sweep, objectives.arm_no, contexts.topic_id, contexts.cost,
        if(objectives.measure = 'Coverage', contexts.coverage, contexts.gain) as value
    from {{ ref('rankpack', 'packed_contexts') }} as contexts
    inner join objectives on contexts.arm_id = objectives.arm_id
    union all
    select objectives.sweep, objectives.arm_no, scores.topic_id, null, scores.value
    from {{ ref('rankpack', 'task_scores') }} as scores
    inner join objectives on scores.scoring_id = objectives.scoring_id
    where objectives.rule is null and scores.measure_no = 1 and scores.ordering = 'ranked'
),

-- An arm must not win by leaving out hard topics, so only those that every arm has are counted.
scored as (
    select sweep, topic_id, count(*) as arms, max(count(*)) over (partition by sweep) as most from given
    where value is not null
    group by sweep, topic_id
),

shared as (
    select sweep, topic_id from scored where arms = most
),

by_fold as (
    select
        given.arm_no, folds.fold,
        {{ steady_sum('if(shared.topic_id is null, 0, given.value)') }} as value,
        count(shared.topic_id) as topics,
        sum(given.cost) as cost,
        count(given.cost) as contexts
    from given
    inner join folds on given.topic_id = folds.topic_id
    left join shared on given.sweep = shared.sweep and given.topic_id = shared.topic_id
    group by given.arm_no, folds.fold
),

totals as (
    select arm_no, {{ steady_sum('value') }} as value, sum(topics) as topics, sum(cost) as cost, sum(contexts) as contexts
    from by_fold
    group by arm_no
),

-- Each arm's means without one fold, and (with a null fold) on all topics.
means as (
    select
        by_fold.arm_no, by_fold.fold,
        (totals.value - by_fold.value) / nullif(totals.topics - by_fold.topics, 0) as value,
        (totals.cost - by_fold.cost) * 1e0 / nullif(totals.contexts - by_fold.contexts, 0) as cost
    from by_fold
    inner join totals on by_fold.arm_no = totals.arm_no
    union all
    select arm_no, null, value / nullif(topics, 0), cost * 1e0 / nullif(contexts, 0) from totals
),

best as (
    select
        arms.sweep, means.fold,
        min_by(arms.arm_no, {{ record(
            value='0 - round(means.value, 9)', cost='coalesce(means.cost, 0)', arm_no='arms.arm_no'
        ) }}) as arm_no
    from means
    inner join arms on means.arm_no = arms.arm_no
    where not arms.reads_labels and means.value is not null
    group by arms.sweep, means.fold
),

deltas as (
    select
        shared.sweep, folds.weight, lacking.arm_id is not null as is_gap,
        {{ difference('held_out.value', 'baseline.value') }} as delta
    from shared
    inner join folds on shared.topic_id = folds.topic_id
    inner join arms on shared.sweep = arms.sweep and arms.arm_id = arms.baseline
    inner join given as baseline on arms.arm_no = baseline.arm_no and shared.topic_id = baseline.topic_id
    left join best on shared.sweep = best.sweep and folds.fold = best.fold
    left join given as held_out on best.arm_no = held_out.arm_no and shared.topic_id = held_out.topic_id
    left join {{ lacking_topics() }} as lacking on arms.arm_id = lacking.arm_id and shared.topic_id = lacking.topic_id
),

held_out as (
    select
        sweep, count(*) as topics, bool_and(delta = 0) as is_level,
        {{ steady_sum('delta') }} / nullif(count(delta), 0) as delta,
        {{ collect('cast(coalesce(delta, 0) as double)') }} as deltas,
        count(if(is_gap and delta > 0, 1, null)) as gaps,
        {{ steady_sum('if(is_gap and delta > 0, delta, 0)') }} / count(*) as unearned,
        {{ weighted_mean('delta', 'weight') }} as weighted_delta
    from deltas
    group by sweep
),

listed as (
    select arms.sweep, {{ collect(record(arm_id='arms.arm_id', value='means.value', cost='means.cost')) }} as scores
    from means
    inner join arms on means.arm_no = arms.arm_no
    where means.fold is null
    group by arms.sweep
)

select
    chosen.sweep, chosen.measure, chosen.baseline, chosen.arm_id as chosen, chosen.arms, chosen.choices, held_out.topics,
    held_out.delta as held_out_delta, held_out.is_level, held_out.gaps, held_out.unearned, held_out.weighted_delta,
    listed.scores,
    {{ standard_error_of('held_out.deltas', 'held_out.delta') }} as standard_error
from best
inner join objectives as chosen on best.arm_no = chosen.arm_no
inner join held_out on best.sweep = held_out.sweep
inner join listed on best.sweep = listed.sweep
where best.fold is null
