-- One row per declared comparison: what it found and what it cannot show, in six parts.
{{ config(meta={'skip_without': 'study_comparisons'}) }}

with results as (
    select
        comparison_id,
        min_by(measure, result_no) as measure,
        min_by(convention, result_no) as convention,
        min_by(movement || ' (' || statistics || ').', result_no) as lead,
        min_by(concat_ws(' ', spread || '.', caution), result_no) as spread,
        {% for column, measure in {'coverage': 'Coverage', 'packed_gain': 'PackedGain'}.items() %}
            max(if(result_no > 1 and measure = '{{ measure }}', movement || if(is_unclear, ', perhaps by chance', ''), null))
                as {{ column }},
        {% endfor %}
        min_by(delta, result_no) * max(if(measure = 'Coverage', delta, null)) < 0 as coverage_disagrees,
        min_by(delta, result_no) * max(if(measure = 'PackedGain', delta, null)) < 0 as gain_disagrees
    from {{ ref('rankpack', 'headline_results') }}
    group by comparison_id
),

notes as (
    select comparison_id, {{ collect(record(place='place', sentence='sentence')) }} as notes
    from (
        select comparison_id, limit_no as place, sentence from {{ ref('rankpack', 'finding_limits') }}
        union all
        select
            comparison_id, -topics as place,
            explanation || ' (' || {{ counted('topics', 'topic') }} || ': ' || examples || '.) ' || remedy as sentence
        from {{ ref('rankpack', 'proof_causes') }}
    ) as sentences
    group by comparison_id
),

unjudged as (
    select arm_id, count(*) as topics from {{ ref('rankpack', 'topic_diagnoses') }}
    where diagnosis = 'unjudged_ambiguity' and status = 'yes'
    group by arm_id
),

units as (
    select reading_id, min(unit) as unit from {{ ref('rankpack', 'passages') }} group by reading_id
),

arms as (
    select
        arms.arm_id, arms.run_id, arms.version, arms.rule, runs.tie_policy,
        coalesce(unjudged.topics, 0) as unjudged_topics,
        arms.claims_version in (select claims.version from {{ ref('rankpack', 'stg_claims') }} as claims) as has_claims,
        arms.arm_id in (select answers.arm_id from {{ ref('rankpack', 'passage_use') }} as answers) as has_use,
        arms.arm_id in (select citations.arm_id from {{ ref('rankpack', 'stg_citations') }} as citations) as has_citations,
        concat_ws(
            ', ', 'run ' || arms.run_id, 'depth ' || cast(arms.depth as string), 'version ' || nullif(arms.version, 'base'),
            arms.rule || ' packing' || coalesce(' within ' || cast(arms.budget as string) || coalesce(' ' || units.unit, ''), '')
        ) as description
    from {{ ref('rankpack', 'study_arms') }} as arms
    inner join {{ ref('rankpack', 'study_runs') }} as runs on arms.run_id = runs.run_id
    left join unjudged on arms.arm_id = unjudged.arm_id
    left join units on arms.reading_id = units.reading_id
),

facts as (
    select
        verdicts.*, results.measure, results.convention, results.spread, notes.notes,
        (select count(*) from {{ ref('rankpack', 'topic_set') }}) as topics,
        baseline.description as baseline_is,
        treatment.description as treatment_is,
        baseline.version,
        baseline.rule is not null or treatment.rule is not null as packs,
        baseline.has_claims,
        baseline.has_use and treatment.has_use as has_use,
        baseline.has_citations and treatment.has_citations as has_citations,
        greatest(baseline.unjudged_topics, treatment.unjudged_topics) as unjudged_topics,
        concat_ws(' and ', baseline.tie_policy, nullif(treatment.tie_policy, baseline.tie_policy)) as tie_policy,
        case
            when not verdicts.valid
                then 'The proof fails on ' || {{ counted('verdicts.failing_topics', 'topic') }}
                || ', so no difference is reported.'
            when results.lead is null
                then 'No measure is settled by a run that lists only its top ' || cast(verdicts.listed_top as string) || '.'
            else concat_ws(
                ' ',
                if({{ size('verdicts.changed') }} = 0, 'The two arms do not differ.', null),
                results.lead,
                if(results.coverage_disagrees, 'But ', '') || results.coverage || '.',
                if(results.gain_disagrees and not results.coverage_disagrees, 'But ', '') || results.packed_gain || '.'
            )
        end as headline
    from {{ ref('rankpack', 'comparison_verdicts') }} as verdicts
    inner join arms as baseline on verdicts.baseline = baseline.arm_id
    inner join arms as treatment on verdicts.treatment = treatment.arm_id
    left join results on verdicts.comparison_id = results.comparison_id
    left join notes on verdicts.comparison_id = notes.comparison_id
    where verdicts.branch is null
)

select
    comparison_id,
    'An offline comparison of ' || treatment || ' (' || treatment_is || ') with ' || baseline || ' (' || baseline_is
    || ') over ' || {{ counted('topics', 'judged topic') }} || '. The unit is the topic.' as setting,
    concat_ws(
        ' ',
        if({{ size('held_fixed') }} = 0, null, 'The same in both arms: ' || {{ join_text('held_fixed') }} || '.'),
        if({{ size('not_observed') }} = 0, null, 'Not observed in every topic: ' || {{ join_text('not_observed') }} || '.')
    ) as fixed,
    case
        when {{ size('changed') }} = 0 then 'Nothing that was observed: the two arms do not differ.'
        when not valid then 'Changed: ' || {{ join_text('changed') }} || '. A ' || design || ' comparison does not allow that.'
        when design = 'system'
            then 'The whole system (' || {{ join_text('changed') }} || '). The difference is no effect of any one stage.'
        else 'Only the ' || {{ join_text('changed') }} || '.'
    end as changed,
    coalesce(
        measure || ' (' || convention || '), each topic counting once, on the ' || version
        || ' labels, with ties broken by ' || tie_policy || '.',
        'Nothing was measured between these arms.'
    ) as measurement,
    concat_ws(
        ' ', headline, 'On ' || measure || ', ' || spread, {{ join_text(each('notes', 'note', 'note.sentence'), ' ') }}
    ) as result,
    concat_ws(
        ' ',
        'The strongest unknown is ' || case
            when array_contains(not_observed, 'pool') then 'whether the treatment started from the same pool.'
            when evidence = 'partial' then 'whether both arms saw the same content: neither hashes nor text cover the pool.'
            when unjudged_topics > 0
                then 'the worth of the unjudged passages in the top k of ' || {{ counted('unjudged_topics', 'topic') }} || '.'
            when not packs then 'what would reach a context.'
            when not has_claims then 'whether a context covers what an answer needs.'
            when not has_use then 'whether a packed passage changes the answer.'
            else 'whether the answers are right, and help anyone.'
        end,
        'Not evaluated: ' || concat_ws(
            ', ', if(packs, null, 'packing'), if(packs and has_claims, null, 'claim coverage'),
            if(has_use, null, 'use in answers'), if(has_citations, null, 'citations'), 'answer quality', 'production outcomes.'
        )
    ) as not_evaluated,
    headline,
    measure as lead_measure
from facts
