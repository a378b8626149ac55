-- One row per declared comparison: what it found and what it cannot show, in six parts.
{{ config(meta={'skip_without': 'study_comparisons'}) }}

with stated as (
    select
        stated.comparison_id, stated.measure, stated.result_no, findings.finding, findings.sentence,
        findings.brief || coalesce(': ' || if(stated.result_no = 1, findings.reason, null), '') || '.' as brief,
        {{ counted('scores.gains', 'topic') }} || ' gained, ' || cast(scores.unchanged as string) || ' did not change and '
        || cast(scores.regressions as string) || ' regressed'
        || coalesce(
            '; the worst is ' || scores.worst_topic_id || ' (' || {{ decimal_text('scores.worst_delta', '+') }} || ')', ''
        )
        || '.' as spread
    from {{ ref('rankpack', 'key_findings') }} as stated
    {% for name, model in {'findings': ref('rankpack', 'findings'), 'scores': ref('rankpack', 'comparison_scores')}.items() %}
        inner join {{ model }} as {{ name }}
            on stated.comparison_id = {{ name }}.comparison_id and stated.measure = {{ name }}.measure
    {% endfor %}
),

results as (
    select
        comparison_id,
        {% for column in ['measure', 'brief', 'sentence', 'spread'] %}
            min_by({{ column }}, result_no) as {{ column }},
        {% endfor %}
        max(if(result_no > 1 and measure = 'Coverage', brief, null)) as coverage_brief,
        -- The headline has room for PackedGain only where it clearly moved.
        max(if(result_no > 1 and measure = 'PackedGain' and finding in ('rose', 'fell'), brief, null)) as gain_brief,
        max(if(result_no = 2, sentence, null)) as second_sentence,
        max(if(result_no = 3, sentence, null)) as third_sentence
    from stated
    group by comparison_id
),

costs as (
    select
        comparison_id,
        'Mean Cost is ' || {{ decimal_text('treatment', '', 1) }} || ', against ' || {{ decimal_text('baseline', '', 1) }} || '.'
            as brief
    from {{ ref('rankpack', 'comparison_scores') }}
    where measure = 'Cost' and branch is null
),

{% set notes = collect(record(place='place', sentence='sentence')) %}
notes as (
    select
        comparison_id,
        {{ notes }} as notes,
        nullif({{ join_text(each(keep(notes, 'note', 'note.place = 1'), 'note', 'note.sentence'), ' ') }}, '') as doubts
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

tested as (
    select arm_id from {{ ref('rankpack', 'answer_claims') }}
    group by arm_id, topic_id
    having count(left_out) not in (0, count(*))
),

units as (
    select version, min(unit) as unit from {{ ref('rankpack', 'stg_costs') }} group by version
),

arms as (
    select
        arms.arm_id, arms.run_id, arms.version, arms.rule,
        if(runs.tie_policy = 'rank', 'the rank column', 'id, highest first') as tie_order,
        coalesce(unjudged.topics, 0) as unjudged_topics,
        arms.claims_version in (select claims.version from {{ ref('rankpack', 'stg_claims') }} as claims) as has_claims,
        arms.arm_id in (select tested.arm_id from tested) as has_use,
        arms.arm_id in (select citations.arm_id from {{ declared('citations') }} as citations) as has_citations,
        concat_ws(
            ', ', 'run ' || arms.run_id, 'depth ' || cast(arms.depth as string), 'version ' || nullif(arms.version, 'base'),
            arms.rule || ' packing' || coalesce(' within ' || cast(arms.budget as string) || coalesce(' ' || units.unit, ''), '')
        ) as description
    from {{ ref('rankpack', 'study_arms') }} as arms
    inner join {{ ref('rankpack', 'study_runs') }} as runs on arms.run_id = runs.run_id
    left join unjudged on arms.arm_id = unjudged.arm_id
    left join units on arms.costs_version = units.version
),

-- What the proof showed, in words.
factors as (
    select
        comparison_id,
        {{ collect(record(
            check_no='check_no', factor='factor',
            seen="if(status = 'not_observed' and shared + passed > 0, 'partly', status)",
        )) }} as checks
    from {{ ref('rankpack', 'proof_summary') }}
    where branch is null and check_name != 'unique'
    group by comparison_id
),

listed as (
    select
        verdicts.*,
        {% for seen in ['pass', 'shared', 'partly', 'not_observed'] %}
            {{ each(keep('factors.checks', 'one', "one.seen = '" ~ seen ~ "'"), 'one', 'one.factor') }} as {{ seen }}_factors,
        {% endfor %}
        {{ join_text('verdicts.changed') }} as moved
    from {{ ref('rankpack', 'comparison_verdicts') }} as verdicts
    inner join factors on verdicts.comparison_id = factors.comparison_id
),

words as (
    select
        comparison_id,
        concat_ws(
            ' ',
            {% for seen, words in {
                'pass': 'Checked, and the same in both arms', 'shared': 'Both arms read one record of',
                'partly': 'Not seen in some topics', 'not_observed': 'Not seen at all',
            }.items() %}
                if({{ size(seen ~ '_factors') }} = 0, null, '{{ words }}: ' || {{ join_text(seen ~ '_factors') }} || '.')
                {{- ',' if not loop.last }}
            {% endfor %}
        ) as fixed,
        case
            when {{ size('changed') }} = 0 then 'Nothing that was seen differs between the two arms.'
            when not valid then 'Changed: ' || moved || '. A ' || design || ' comparison does not allow that.'
            when design = 'system' then 'The whole system (' || moved || '), so the difference cannot be put down to one stage.'
            else 'Only the ' || moved || '.'
        end as changes,
        case
            when not valid then coalesce('changed: ' || nullif(moved, ''), 'a run lists a candidate twice')
            when design = 'system' and sweep is null then 'whole systems, with only the labels held fixed'
            else
                coalesce(
                    if({{ size('changed') }} > 1 and design = 'system', 'the ', 'only the ')
                    || {{ in_words('changed') }} || ' changed',
                    'the arms do not differ'
                ) || case
                    when array_contains(not_observed, 'pool') then ', but the whole pool was not seen'
                    when evidence = 'partial' then ', but the content of the passages was not seen'
                    else ''
                end
        end as proof
    from listed
),

facts as (
    select
        verdicts.*, results.measure, results.spread, results.sentence, results.second_sentence, results.third_sentence,
        measures.convention, notes.notes,
        if(verdicts.valid, sweeps.sentence, null) as sweep_sentence,
        (select count(*) from {{ ref('rankpack', 'topic_set') }}) as topics,
        baseline.description as baseline_is,
        treatment.description as treatment_is,
        baseline.version,
        baseline.rule is not null or treatment.rule is not null as packs,
        baseline.has_claims,
        baseline.has_use and treatment.has_use as has_use,
        baseline.has_citations and treatment.has_citations as has_citations,
        greatest(baseline.unjudged_topics, treatment.unjudged_topics) as unjudged_topics,
        concat_ws(' and by ', baseline.tie_order, nullif(treatment.tie_order, baseline.tie_order)) as tie_order,
        case
            when not verdicts.valid
                then 'The proof fails on ' || {{ counted('verdicts.failing_topics', 'topic') }}
                || ', so no difference is reported.'
            when verdicts.sweep is not null then concat_ws(' ', sweeps.sentence, notes.doubts)
            when results.brief is null and verdicts.listed_top is not null
                then 'No measure is settled by a run that lists only its top ' || cast(verdicts.listed_top as string) || '.'
            when results.brief is null then 'The arms have no score for the same topic and measure.'
            else concat_ws(
                ' ',
                if({{ size('verdicts.changed') }} = 0, 'The two arms do not differ.', null),
                results.brief,
                notes.doubts,
                results.coverage_brief, costs.brief, results.gain_brief
            )
        end as headline
    from {{ ref('rankpack', 'comparison_verdicts') }} as verdicts
    inner join arms as baseline on verdicts.baseline = baseline.arm_id
    inner join arms as treatment on verdicts.treatment = treatment.arm_id
    left join results on verdicts.comparison_id = results.comparison_id
    left join {{ ref('rankpack', 'study_measures') }} as measures on results.measure = measures.measure
    left join {{ ref('rankpack', 'sweep_choices') }} as sweeps on verdicts.sweep = sweeps.sweep
    left join costs on verdicts.comparison_id = costs.comparison_id
    left join notes on verdicts.comparison_id = notes.comparison_id
    where verdicts.branch is null
)

select
    facts.comparison_id,
    'An offline comparison of ' || facts.treatment || ' (' || facts.treatment_is || ') with ' || facts.baseline || ' ('
    || facts.baseline_is || ') over ' || {{ counted('facts.topics', 'judged topic') }} || '. The unit is the topic.' as setting,
    words.fixed, words.changes as changed,
    coalesce(
        facts.measure || ' (' || facts.convention || '), each topic counting once, on the ' || facts.version
        || ' labels. Tied scores are ordered by ' || facts.tie_order || '.',
        if(facts.sweep is null, 'Nothing was measured between these arms.', 'The choice is scored on held-out topics alone.')
    ) as measurement,
    concat_ws(
        ' ', coalesce(facts.sentence, facts.sweep_sentence, facts.headline), 'On ' || facts.measure || ', ' || facts.spread,
        facts.second_sentence, facts.third_sentence, {{ join_text(each('facts.notes', 'note', 'note.sentence'), ' ') }}
    ) as result,
    concat_ws(
        ' ',
        'The strongest unknown is ' || case
            when facts.design = 'system' then 'which stage of the system made the difference.'
            when array_contains(facts.not_observed, 'pool') then 'whether the treatment started from the same pool.'
            when facts.evidence = 'partial' then 'whether both arms saw the same content: neither hashes nor text cover the pool.'
            when facts.unjudged_topics > 0
                then 'the worth of the unjudged passages near the top in '
                || {{ counted('facts.unjudged_topics', 'topic') }} || '.'
            when not facts.packs then 'what would reach a context.'
            when not facts.has_claims then 'whether a context covers what an answer needs.'
            when not facts.has_use then 'whether a packed passage changes the answer.'
            else 'whether the answers are right, and help anyone.'
        end,
        'Not evaluated: ' || concat_ws(
            ', ', if(facts.packs, null, 'packing'), if(facts.packs and facts.has_claims, null, 'claim coverage'),
            if(facts.has_use, null, 'use in answers'), if(facts.has_citations, null, 'citations'),
            'answer quality', 'production outcomes.'
        )
    ) as not_evaluated,
    facts.headline,
    facts.measure as lead_measure,
    words.proof
from facts
inner join words on facts.comparison_id = words.comparison_id
