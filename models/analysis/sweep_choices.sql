-- One row per sweep: the best arm on all topics, and what choosing so gains on topics that had no part in the choice.
{{ config(meta={'skip_without': 'sweep_trials'}) }}

-- Each audit's deltas between the chosen arm and the baseline, if they do not pack. The largest decides.
with audited as (
    select
        trials.sweep, judged.version, count(*) as topics,
        {{ collect('cast(' ~ difference('chosen.value', 'baseline.value') ~ ' as double)') }} as deltas
    from {{ ref('rankpack', 'sweep_trials') }} as trials
    inner join {{ own_topics() }} as judged on judged.role = 'audit'
    {% for side in ['baseline', 'chosen'] %}
        inner join {{ ref('rankpack', 'study_arms') }} as {{ side }}_arm
            on trials.{{ side }} = {{ side }}_arm.arm_id and {{ side }}_arm.rule is null and {{ side }}_arm.version = 'base'
        inner join {{ ref('rankpack', 'task_scores') }} as {{ side }}
            on
                {{ side }}_arm.ranking_id = {{ side }}.ranking_id and judged.version = {{ side }}.labels_version
                and judged.topic_id = {{ side }}.topic_id and {{ side }}.measure_no = 1 and {{ side }}.ordering = 'ranked'
    {% endfor %}
    where trials.chosen != trials.baseline
    group by trials.sweep, judged.version
),

audit_means as (
    select *, {{ total('deltas') }} / topics as delta from audited
    qualify row_number() over (partition by sweep order by topics desc, version asc) = 1
),

audits as (
    select *, coalesce({{ t_quantile('audit_means.topics - 1') }} * {{ standard_error_of('deltas', 'delta') }}, 0) as margin
    from audit_means
),

-- Other labels that bear on the objective. A sweep's arms are not run again under them.
untested as (
    select trials.sweep, {{ collect('versions.version') }} as versions
    from {{ ref('rankpack', 'sweep_trials') }} as trials
    inner join {{ ref('rankpack', 'study_arms') }} as arms on trials.baseline = arms.arm_id and arms.version = 'base'
    inner join {{ ref('rankpack', 'stg_versions') }} as versions
        on if(trials.measure = 'Coverage', versions.claims_version, versions.gains_version) != 'base'
    left join audits on trials.sweep = audits.sweep and versions.version = audits.version
    where audits.sweep is null and versions.version not in (
        select choosers.select_version from {{ ref('rankpack', 'study_arms') }} as choosers
        where choosers.select_version is not null
    )
    group by trials.sweep
),

study as (
    select count(*) as topics from {{ ref('rankpack', 'topic_set') }}
),

trials as (
    select
        trials.*,
        {% for side in ['baseline', 'chosen'] %}
            {{ item(keep('trials.scores', 'score', 'score.arm_id = trials.' ~ side), 1) }} as {{ side }}_score,
        {% endfor %}
        -- Folds share the topics that they choose on, so the standard error is widened. Deltas that
        -- are all the same have none: from six topics up, a sign test rules out chance.
        case
            when trials.standard_error is not null then {{ t_quantile('trials.topics - 1') }} * trials.standard_error * sqrt(2)
            when trials.is_level or trials.topics >= 6 then 0
        end as margin
    from {{ ref('rankpack', 'sweep_trials') }} as trials
),

judged as (
    select
        trials.*, baseline.budget,
        {{ difference('(trials.chosen_score).value', '(trials.baseline_score).value') }} as delta,
        trials.held_out_delta - trials.margin as ci_low,
        trials.held_out_delta + trials.margin as ci_high,
        case
            when trials.is_level then 'level'
            when trials.held_out_delta > trials.margin then 'rose'
            when trials.held_out_delta < -trials.margin then 'fell'
            else 'unclear'
        end as finding,
        (trials.chosen_score).cost as cost,
        (trials.baseline_score).cost as baseline_cost,
        {% for side in ['baseline', 'chosen'] %}
            {{ setting_of(side) }} as {{ side }}_setting,
        {% endfor %}
        case
            when unmatched.run_id is not null then 'no candidate of run ' || unmatched.run_id || ' is judged'
            when trials.chosen in (select breaches.arm_id from {{ ref('rankpack', 'context_findings') }} as breaches)
                then 'it goes over the budget or outside its pool'
            when trials.measure != 'Coverage' and trials.topics < study.topics
                then 'that leaves out ' || {{ counted('study.topics - trials.topics', 'topic') }} || ' that a run lacks'
            when trials.gaps > 0 and trials.held_out_delta - trials.margin <= trials.unearned
                then 'that may be only because the baseline lacks results for ' || {{ counted('trials.gaps', 'topic') }}
            when audits.delta <= audits.margin then 'the audit does not confirm that'
        end as objection,
        '. In the ' || {{ counted('audits.topics', 'topic') }} || ' of the audit, the change is '
        || {{ decimal_text('audits.delta', '+') }} || ' (95% interval ' || {{ decimal_text('audits.delta - audits.margin', '+') }}
        || ' to ' || {{ decimal_text('audits.delta + audits.margin', '+') }} || ')' as audit_words,
        '. That rests on the base labels, and was not tested under ' || {{ in_words('untested.versions', 'or') }}
            as untested_words,
        dense_rank() over (order by baseline.arm_no) as sweep_no
    from trials
    inner join {{ ref('rankpack', 'study_arms') }} as baseline on trials.baseline = baseline.arm_id
    inner join {{ ref('rankpack', 'study_arms') }} as chosen on trials.chosen = chosen.arm_id
    cross join study
    left join {{ ref('rankpack', 'unmatched_runs') }} as unmatched on baseline.run_id = unmatched.run_id
    left join audits on trials.sweep = audits.sweep
    left join untested on trials.sweep = untested.sweep
),

worded as (
    select
        *,
        if(finding = 'rose' and objection is null, chosen, baseline) as recommended,
        {% for side in ['baseline', 'chosen'] %}
            -- An id that `rankpack sweep` made says as much as a setting of only a run and a rule.
            {{ side }} || if(
                {{ side }} = concat_ws('/', replace({{ side }}_setting, ', ', '/'), cast(budget as string)), '',
                ' (' || {{ side }}_setting || ')'
            ) as {{ side }}_words,
        {% endfor %}
        {{ decimal_text('held_out_delta', '+') }} || coalesce(
            ' (95% interval ' || {{ decimal_text('ci_low', '+') }} || ' to ' || {{ decimal_text('ci_high', '+') }} || ')', ''
        ) as gain_words,
        {{ counted('choices', 'arm') }} || if(choices < arms, ' that could ship', '') as choices_words,
        {% for column in ['cost', 'baseline_cost'] %}
            if({{ column }} is null, null, printf('%.1f', {{ column }})) as {{ column }}_words{{ ',' if not loop.last }}
        {% endfor %}
    from judged
)

select
    sweep, measure, baseline, chosen, arms, delta, held_out_delta, ci_low, ci_high, finding, recommended, budget, cost,
    baseline_cost, topics,
    coalesce('At a budget of ' || cast(budget as string), 'In the sweep ' || sweep) || case
        when recommended != baseline
            then
                ', ship ' || chosen_words || '. On held-out topics, taking the best of ' || choices_words
                || ' changed ' || measure || ' by ' || gain_words || ' against ' || baseline
                || coalesce(', at a mean cost of ' || cost_words || ' against ' || baseline_cost_words, '')
                || coalesce(audit_words, '') || coalesce(untested_words, '')
        else ', keep the baseline, ' || baseline_words
        || coalesce(', at a mean cost of ' || baseline_cost_words, '') || '. ' || case
            when chosen = baseline then 'No arm that could ship has a higher ' || measure || coalesce(untested_words, '')
            else
                'The best of ' || choices_words || ' is ' || chosen || coalesce(', which costs ' || cost_words, '')
                || case
                    when finding = 'rose'
                        then '. On held-out topics such a choice changed ' || measure || ' by ' || gain_words
                        || ', but ' || objection
                    when held_out_delta is null then ', but no topics are left to test that on'
                    when finding = 'level' then ', but on held-out topics such a choice did not change ' || measure
                    else
                        ', but on held-out topics such a choice changed ' || measure || ' by ' || gain_words
                        || if(finding = 'unclear', ', which could be chance', '')
                end || coalesce(audit_words, '')
        end
    end || '.' as sentence,
    sweep_no, weighted_delta
from worded
