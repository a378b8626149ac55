-- One row per valid declared comparison and sentence that limits its result. Those numbered 1 bear
-- on the lead finding, and are part of the headline.
{{ config(meta={'skip_without': 'study_comparisons'}) }}

with shifts as (
    select
        sensitivity.comparison_id, sensitivity.measure, sensitivity.verdict, stated.result_no,
        {{ collect('sensitivity.version') }} as versions,
        min_by(sensitivity.delta, sensitivity.version) as delta
    from {{ ref('rankpack', 'sensitivity') }} as sensitivity
    left join {{ ref('rankpack', 'stated_measures') }} as stated
        on sensitivity.comparison_id = stated.comparison_id and sensitivity.measure = stated.measure
    where
        sensitivity.verdict in ('reverses', 'vanishes', 'appears', 'weakens')
        -- Elsewhere, a change of sign matters only if it is clear on one side, or the measure is new.
        and (
            stated.result_no = 1 or sensitivity.base_delta is null
            or sensitivity.base_finding in ('rose', 'fell') or sensitivity.finding in ('rose', 'fell')
        )
    group by sensitivity.comparison_id, sensitivity.measure, sensitivity.verdict, stated.result_no
),

unchecked as (
    select comparison_id, bool_and(verdict = 'untested') as is_untested, version
    from {{ ref('rankpack', 'sensitivity') }}
    group by comparison_id, version
    having bool_and(verdict in ('untested', 'untouched'))
),

verdicts as (
    select * from {{ ref('rankpack', 'comparison_verdicts') }} where valid and branch is null and sweep is null
),

arms as (
    select verdicts.comparison_id, arms.arm_id, arms.run_id, arms.rule, arms.reads_labels
    from verdicts
    inner join {{ ref('rankpack', 'study_arms') }} as arms on arms.arm_id in (verdicts.baseline, verdicts.treatment)
),

unmatched as (
    select distinct comparison_id, run_id from arms
    where run_id in (select runs.run_id from {{ ref('rankpack', 'unmatched_runs') }} as runs)
),

-- How an observed context weakens a comparison.
observed as (
    select compared.declared_id, compared.branch, arms.arm_id, arms.declared_id as arm
    from {{ ref('rankpack', 'comparison_verdicts') }} as compared
    inner join {{ ref('rankpack', 'study_arms') }} as arms on arms.arm_id in (compared.baseline, compared.treatment)
    where compared.valid and compared.sweep is null and arms.rule = 'observed'
),

faults as (
    select arm_id, topic_id, 'goes over its budget' as fault from {{ ref('rankpack', 'packed_contexts') }}
    where cost > budget
    union all
    select arm_id, topic_id, 'packs from outside the pool' from {{ ref('rankpack', 'context_findings') }}
    where finding = 'outside_pool'
    union all
    select arm_id, topic_id, 'has no logged context, and so an empty one,' from {{ ref('rankpack', 'packed_contexts') }}
    where branch is null and rule = 'observed' and passages = 0
),

found as (
    select observed.declared_id, observed.branch, observed.arm, faults.fault, count(distinct faults.topic_id) as topics
    from observed
    inner join faults on observed.arm_id = faults.arm_id
    group by observed.declared_id, observed.branch, observed.arm, faults.fault
),

-- What the declared arm does too is said once.
told as (
    select * from found
    qualify branch is null or topics != max(if(branch is null, topics, 0)) over (partition by declared_id, arm, fault)
),

study as (
    select count(*) as topics from {{ ref('rankpack', 'topic_set') }}
),

leads as (
    select scores.*, measures.summary, measures.better
    from {{ ref('rankpack', 'stated_measures') }} as stated
    inner join {{ ref('rankpack', 'comparison_scores') }} as scores
        on stated.comparison_id = scores.comparison_id and stated.measure = scores.measure
    inner join {{ ref('rankpack', 'study_measures') }} as measures on stated.measure = measures.measure
    where stated.result_no = 1
),

-- Advice to ship is a result too.
shipped as (
    select compared.comparison_id, sweeps.*
    from {{ ref('rankpack', 'sweep_choices') }} as sweeps
    inner join {{ ref('rankpack', 'comparison_verdicts') }} as compared on sweeps.sweep = compared.sweep
    where compared.valid and sweeps.recommended != sweeps.baseline
),

results as (
    select comparison_id, measure, delta, weighted_delta, topics from leads
    union all
    select comparison_id, measure, held_out_delta, weighted_delta, topics from shipped
),

sides as (
    select comparison_id, arm_id from arms
    union all
    select comparison_id, {{ explode(list_of('baseline', 'chosen')) }} from shipped
)

select
    declared_id as comparison_id, 0 as limit_no,
    coalesce('Under ' || branch || ', arm ', 'Arm ') || arm || ' ' || fault || ' in '
    || {{ counted('topics', 'topic') }} || '.' as sentence
from told
union all
select comparison_id, 1, 'No candidate of run ' || run_id || ' is judged, so its scores show nothing.'
from unmatched
union all
select distinct
    sides.comparison_id, 1, 'The scores of run ' || arms.run_id || ' tie or contradict its ranks, and the ranks are not used.'
from sides
inner join {{ ref('rankpack', 'study_arms') }} as arms on sides.arm_id = arms.arm_id
inner join {{ ref('rankpack', 'topic_counts') }} as counts on arms.run_id = counts.run_id
where counts.against_rank * 2 > counts.topics
union all
select
    scores.comparison_id, 1,
    'This leaves out ' || cast(study.topics - max(scores.topics) as string) || ' of ' || {{ counted('study.topics', 'topic') }}
    || ', which a run lacks.'
from {{ ref('rankpack', 'comparison_scores') }} as scores
inner join {{ ref('rankpack', 'ranking_measures') }} as measures on scores.measure = measures.measure
cross join study
where scores.branch is null and scores.topics < study.topics
group by scores.comparison_id, study.topics
union all
select
    leads.comparison_id, if(abs(gaps.part) >= abs(leads.delta) / 10, 1, 7),
    'Arm ' || gaps.arm_id || ' lacks results for ' || {{ counted('gaps.topics', 'topic') }}
    || ' in which the other scores more: that makes ' || {{ decimal_text('gaps.part', '+') }} || ' of the change.'
from leads
inner join {{ gaps() }} as gaps on leads.comparison_id = gaps.comparison_id and leads.measure = gaps.measure
union all
select comparison_id, 1, 'Both arms score 0 in every topic, so this tests nothing: check what counts as relevant.'
from leads
where
    better > 0 and unchanged = topics and {{ scores_nothing('leads', 'leads') }}
    and comparison_id not in (select unmatched.comparison_id from unmatched)
union all
select
    results.comparison_id, if(results.topics * 2 < study.topics, 1, 7),
    'Coverage counts only the topics that have claims: ' || cast(results.topics as string) || ' of '
    || cast(study.topics as string) || '.'
from results
cross join study
where results.measure = 'Coverage' and results.topics < study.topics
union all
select
    comparison_id, 1,
    'By the weights of the topics, the change goes the other way (' || {{ decimal_text('weighted_delta', '+') }} || ').'
from results
where sign(round(weighted_delta, 9)) * sign(delta) < 0
union all
select
    leads.comparison_id, 1,
    'In the ' || {{ counted('shifted.own_topics', 'topic') }} || ' that ' || shifted.version || ' judged, the change '
    || if(shifted.own_delta = 0, 'vanishes.', 'goes the other way (' || {{ decimal_text('shifted.own_delta', '+') }} || ').')
from leads
inner join {{ ref('rankpack', 'sensitivity') }} as shifted
    on leads.comparison_id = shifted.comparison_id and leads.measure = shifted.measure
where
    shifted.verdict in ('holds', 'weakens')
    and sign(shifted.own_delta) * sign(leads.delta) < sign(shifted.own_base_delta) * sign(leads.delta)
union all
select comparison_id, 1, 'The audit does not correct ' || measure || ', so this rests on the base labels alone.'
from leads
where (measure = 'PackedGain' or summary = 'geometric') and {{ is_audited() }}
union all
select
    sides.comparison_id, 1,
    measures.measure || ' passes over what is not judged, and in ' || {{ counted('count(distinct found.topic_id)', 'topic') }}
    || ' such passages are near the top.'
from shipped
inner join {{ ref('rankpack', 'ranking_measures') }} as measures on shipped.measure = measures.measure
inner join sides on shipped.comparison_id = sides.comparison_id
inner join {{ ref('rankpack', 'topic_diagnoses') }} as found on sides.arm_id = found.arm_id
where {{ skips_unjudged('measures') }} and found.diagnosis = 'unjudged_ambiguity' and found.status = 'yes'
group by sides.comparison_id, measures.measure
union all
select
    comparison_id, cast(coalesce(result_no, 10) as int),
    'Under the version' || if({{ size('versions') }} > 1, 's ', ' ') || {{ in_words('versions') }} || ', '
    || case
        when verdict = 'appears' then 'a change in ' || measure
        when result_no = 1 then 'the change'
        else 'the change in ' || measure
    end
    || ' '
    || case verdict when 'weakens' then 'is no longer clear' when 'reverses' then 'goes the other way' else verdict end
    || if(
        verdict in ('appears', 'reverses') and {{ size('versions') }} = 1, ' (' || {{ decimal_text('delta', '+') }} || ').', '.'
    )
from shifts
union all
select ranges.comparison_id, cast(if(ranges.can_reverse or not ranges.is_bounded, stated.result_no, 8) as int), ranges.sentence
from {{ ref('rankpack', 'unjudged_ranges') }} as ranges
inner join {{ ref('rankpack', 'stated_measures') }} as stated
    on ranges.comparison_id = stated.comparison_id and ranges.measure = stated.measure
where ranges.low != ranges.high or not ranges.is_bounded
union all
select
    comparison_id, if(is_untested, 9, 15),
    if(is_untested, 'Not tested under ', 'No score differs under ') || {{ in_words(collect('version'), 'or') }}
    || if(is_untested, ': the arms would then differ in more than one thing.', ', so that tests nothing.')
from unchecked
group by comparison_id, is_untested
union all
select
    comparisons.declared_id, 11,
    'Under ' || {{ join_text(collect("coalesce(scores.branch, 'the declared labels')")) }}
    || ', neither arm is adequate in any topic that has a mandatory claim: neither will do.'
from {{ ref('rankpack', 'comparison_scores') }} as scores
inner join {{ ref('rankpack', 'study_comparisons') }} as comparisons on scores.comparison_id = comparisons.comparison_id
where scores.measure = 'Adequate' and scores.baseline = 0 and scores.treatment = 0
group by comparisons.declared_id
union all
select distinct comparison_id, 12, 'A rule that reads the claim labels is scored here on those same labels.'
from arms
where reads_labels
union all
select
    arms.comparison_id, 13,
    'In ' || {{ counted('count(distinct contexts.topic_id)', 'topic') }} || ' with no claims, redundancy goes by cluster alone.'
from arms
inner join {{ ref('rankpack', 'packed_contexts') }} as contexts on arms.arm_id = contexts.arm_id
where arms.rule = 'redundancy' and contexts.weight is null
group by arms.comparison_id
union all
select distinct
    arms.comparison_id, 7,
    'The order of ' || arms.arm_id || ' is inferred from a run that scored more candidates. A reranker that sees'
    || ' several passages at once may order fewer of them otherwise.'
from arms
inner join {{ ref('rankpack', 'depth_curves') }} as curves on arms.arm_id = curves.arm_id
where curves.inferred
union all
select
    comparison_id, 14,
    'The treatment lists only its top ' || cast(listed_top as string)
    || ', so its diagnoses and its trace count the rest of the pool as missed.'
from verdicts
where listed_top is not null
