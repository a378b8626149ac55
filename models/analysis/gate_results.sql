-- One row per gate and limit that it sets, read in the measure's better direction. A limit that
-- cannot be evaluated is not met.
{{ config(meta={'skip_without': 'inputs.gates'}) }}

-- A ranking measure cannot see how two arms pack.
with packers as (
    select stated.comparison_id, min_by(stated.measure, stated.result_no) as measure
    from {{ ref('rankpack', 'stated_measures') }} as stated
    inner join {{ ref('rankpack', 'study_comparisons') }} as comparisons on stated.comparison_id = comparisons.comparison_id
    where
        stated.measure in ('Coverage', 'PackedGain')
        and (
            comparisons.rules_differ or comparisons.budgets_differ or comparisons.design in ('packing', 'budget')
            or comparisons.baseline_ranking_id = comparisons.treatment_ranking_id
        )
    group by stated.comparison_id
),

gated as (
    -- In a gate, less Cost is better.
    select
        gates.comparison_id, gates.min_gain, gates.max_topic_loss, gates.max_p, gates.not_worse, gates.margin,
        measures.kind, measures.summary,
        coalesce(gates.measure, measures.measure) as measure,
        if(measures.better = 0, -1, measures.better) as better
    from {{ declared('gates') }} as gates
    left join packers on gates.comparison_id = packers.comparison_id
    left join {{ ref('rankpack', 'study_measures') }} as measures
        on coalesce(coalesce(gates.measure, packers.measure) = measures.measure, measures.measure_no = 1)
),

audited as (
    select comparison_id, measure, side.topic_id, {{ difference('side.treatment', 'side.baseline') }} as delta
    from (
        select comparison_id, measure, {{ explode('sides') }} as side from {{ ref('rankpack', 'paired_samples') }}
        where audit is not null and decides
    ) as audits
),

least_gains as (
    select
        gated.comparison_id, gated.measure,
        min({{ record(gain='coalesce(audited.delta, deltas.delta) * gated.better', topic_id='deltas.topic_id') }}) as topic
    from gated
    inner join {{ ref('rankpack', 'topic_deltas') }} as deltas
        on gated.comparison_id = deltas.comparison_id and gated.measure = deltas.measure
    left join audited
        on
            deltas.comparison_id = audited.comparison_id and deltas.measure = audited.measure
            and deltas.topic_id = audited.topic_id
    group by gated.comparison_id, gated.measure
),

worst as (
    select comparison_id, measure, topic.topic_id, topic.gain from least_gains
),

unmatched as (
    select comparisons.comparison_id, min(runs.run_id) as run_id
    from {{ ref('rankpack', 'study_comparisons') }} as comparisons
    inner join {{ ref('rankpack', 'unmatched_runs') }} as runs
        on runs.run_id in (comparisons.baseline_run_id, comparisons.treatment_run_id)
    group by comparisons.comparison_id
),

study as (
    select count(*) as topics, {{ is_audited() }} as is_audited from {{ ref('rankpack', 'topic_set') }}
),

gates as (
    select
        gated.*, findings.finding, findings.brief, findings.p_adjusted, findings.direction, scores.topics,
        worst.topic_id as worst_topic_id,
        abs(least(worst.gain, 0)) as loss,
        findings.delta * gated.better / if(gated.summary = 'sum', scores.topics, 1) + 0 as gain,
        case
            -- Where every topic moved alike, or none did, and that is not chance, there is no spread to allow for.
            when findings.ci_low is null and findings.finding != 'unclear' and scores.topics >= 6 and gated.summary != 'geometric'
                then findings.delta * gated.better
            else least(findings.ci_low * gated.better, findings.ci_high * gated.better)
        end / if(gated.summary = 'sum', scores.topics, 1) + 0 as worse_end,
        case
            when not verdicts.valid then 'the comparison is invalid'
            when findings.finding is null then 'an arm has no score for this measure, perhaps for lack of a table'
            when findings.finding = 'oracle' then 'an arm reads the claims that it is scored on, so it could not ship'
            when gated.kind = 'context' and verdicts.treatment in (
                select breaches.arm_id from {{ ref('rankpack', 'context_findings') }} as breaches
            ) then 'the treatment goes over its budget or outside its pool'
            when unmatched.run_id is not null then 'no candidate of run ' || unmatched.run_id || ' is judged'
            when gated.kind = 'ranking' and scores.topics < study.topics
                then cast(study.topics - scores.topics as string) || ' of ' || {{ counted('study.topics', 'topic') }}
                || ' are missing from a run, and left out of the mean'
            when gated.measure like '%Coverage' and pool.baseline + pool.treatment = 0
                then 'no passage in either pool supports a claim'
            when gated.better > 0 and findings.finding = 'level' and {{ scores_nothing('scores', 'gated') }}
                then 'both arms score 0 in every topic, so nothing was tested'
        end as obstacle,
        gaps.part * gated.better / if(gated.summary = 'sum', scores.topics, 1) as unearned,
        'it may hold only because ' || gaps.arm_id || ' lacks results for ' || {{ counted('gaps.topics', 'topic') }} as gap,
        -- An audit's labels are gains, which Cost and the measures of claims do not read.
        if(
            findings.test not like 'audit %' and (gated.kind = 'ranking' or gated.measure = 'PackedGain') and study.is_audited,
            ', by the base labels alone', ''
        ) as unaudited
    from gated
    cross join study
    left join {{ ref('rankpack', 'comparison_verdicts') }} as verdicts on gated.comparison_id = verdicts.comparison_id
    left join unmatched on gated.comparison_id = unmatched.comparison_id
    left join {{ ref('rankpack', 'comparison_scores') }} as pool
        on gated.comparison_id = pool.comparison_id and pool.measure = 'PoolCoverage'
    left join {{ gaps() }} as gaps
        on gated.comparison_id = gaps.comparison_id and gated.measure = gaps.measure and gaps.part * gated.better > 0
    {% for name, model in {
        'scores': ref('rankpack', 'comparison_scores'), 'findings': ref('rankpack', 'findings'), 'worst': 'worst'
    }.items() %}
        left join {{ model }} as {{ name }}
            on gated.comparison_id = {{ name }}.comparison_id and gated.measure = {{ name }}.measure
    {% endfor %}
),

-- `spare` is how much of the mean gain a limit could do without.
limits as (
    select
        gates.*, 'min_gain' as criterion, min_gain as threshold, gain as observed, gain - min_gain as spare,
        gain >= min_gain - 1e-9 as met,
        if(
            better > 0, 'the mean gain is ' || {{ decimal_text('gain', '+') }},
            'the mean ' || if(gain < 0, 'rises', 'falls') || ' by ' || {{ decimal_text('abs(gain)') }} || ', and less is better'
        ) || if(summary = 'sum', ' a topic', '') as detail
    from gates
    union all
    select
        gates.*, 'max_topic_loss', max_topic_loss, loss, null,
        loss <= max_topic_loss + 1e-9,
        if(loss = 0, 'no topic loses', 'topic ' || worst_topic_id || ' loses ' || {{ decimal_text('loss') }})
    from gates
    union all
    select
        gates.*, 'max_p', max_p, p_adjusted, coalesce(worse_end, 0),
        p_adjusted <= max_p and direction * better > 0 and gain > 0,
        coalesce(
            'the adjusted p is ' || {{ decimal_text('p_adjusted') }}
            || if(direction * better > 0 and gain > 0, '', ', but not for a move in the better direction'),
            'there is no p-value'
        )
    from gates
    union all
    select
        gates.*, 'not_worse', if(not_worse, 1e0, null), gain, gain,
        finding = 'level' or (p_adjusted is not null and (finding = 'unclear' or gain > 0)),
        if(finding = 'level' or p_adjusted is not null, replace(brief, 'No ', 'no '), 'there is no p-value')
    from gates
    union all
    select
        gates.*, 'margin', margin, 0 - worse_end, worse_end + margin,
        -worse_end <= margin + 1e-9,
        coalesce(
            'the worse end of the 95% interval is a ' || if(worse_end < 0, 'loss', 'gain') || ' of '
            || {{ decimal_text('abs(worse_end)') }},
            'there is no interval over ' || {{ counted('topics', 'topic') }}
        )
    from gates
),

objected as (
    select *, coalesce(obstacle, if(met and unearned > spare + 1e-9, gap, null)) as objection
    from limits
    where threshold is not null
),

judged as (
    select
        comparison_id, measure, criterion, threshold, observed,
        objection is null and coalesce(met, false) as met,
        coalesce(objection, detail || unaudited) as detail
    from objected
)

select * from judged
-- A gate with a blank measure may repeat one that names it.
qualify row_number() over (partition by comparison_id, measure, criterion order by met, threshold) = 1
