{#- One row per arm and topic for which rows are missing: in its run, in a run that its own is fused from or,
    with `only_log`, in its log, which leaves its ranking as it is. -#}
{% macro lacking_topics() -%}
(
    select arm_id, topic_id, bool_and(is_log) as only_log
    from (
        select arms.arm_id, sizes.topic_id, false as is_log
        from {{ ref('rankpack', 'pool_sizes') }} as sizes
        inner join {{ ref('rankpack', 'study_arms') }} as arms on sizes.ranking_id = arms.ranking_id
        where sizes.pool_size = 0
        union all
        select arms.arm_id, topics.topic_id, false
        from {{ input('fusions') }} as fusions
        inner join {{ ref('rankpack', 'study_arms') }} as arms on fusions.run_id = coalesce(arms.first_stage, arms.run_id)
        cross join {{ ref('rankpack', 'topic_set') }} as topics
        left join {{ ref('rankpack', 'run_topics') }} as listed
            on fusions.source = listed.run_id and topics.topic_id = listed.topic_id
        where listed.run_id is null
        union all
        select arm_id, topic_id, true from {{ ref('rankpack', 'packed_contexts') }}
        where rule = 'observed' and passages = 0
    ) as lacking
    group by arm_id, topic_id
)
{%- endmacro %}


{#- One row per declared comparison, measure and arm that lacks topics and scores less in them: how many, and
    the `part` of the delta that would go if it scored there as the other arm does. A row that went
    missing looks just like a search that found nothing. -#}
{% macro gaps() -%}
(
    select
        found.comparison_id, found.measure, found.arm_id, found.topics,
        case
            when found.summary = 'sum' then found.total
            when found.summary = 'mean' then found.total / scores.topics
            when found.way > 0 then scores.baseline * (exp(found.total / scores.topics) - 1)
            else scores.treatment * (1 - exp(-found.total / scores.topics))
        end as part
    from (
        select
            deltas.comparison_id, deltas.measure, measures.summary, sides.arm_id, sides.way,
            count(*) as topics,
            {{ steady_sum("if(measures.summary = 'geometric', "
                ~ floored_log('deltas.treatment') ~ ' - ' ~ floored_log('deltas.baseline') ~ ', deltas.delta)') }} as total
        from (
            select comparison_id, baseline as arm_id, 1 as way from {{ ref('rankpack', 'study_comparisons') }}
            union all
            select comparison_id, treatment, -1 from {{ ref('rankpack', 'study_comparisons') }}
        ) as sides
        inner join {{ lacking_topics() }} as lacking on sides.arm_id = lacking.arm_id
        inner join {{ ref('rankpack', 'topic_deltas') }} as deltas
            on sides.comparison_id = deltas.comparison_id and lacking.topic_id = deltas.topic_id
        inner join {{ ref('rankpack', 'study_measures') }} as measures on deltas.measure = measures.measure
        where deltas.branch is null and deltas.delta * sides.way > 0 and (measures.kind = 'context' or not lacking.only_log)
        group by deltas.comparison_id, deltas.measure, measures.summary, sides.arm_id, sides.way
    ) as found
    inner join {{ ref('rankpack', 'comparison_scores') }} as scores
        on found.comparison_id = scores.comparison_id and found.measure = scores.measure
)
{%- endmacro %}


{#- One row per replacement or audit and scored topic in which it stands alone; in any other it reads the
    base labels. A topic with a blank on an audit's sheet is not finished, and would score its blanks as worthless. -#}
{% macro own_topics() -%}
(
    select gains.version, cards.role, gains.topic_id
    from {{ ref('rankpack', 'stg_gains') }} as gains
    inner join {{ declared('label_cards') }} as cards on gains.given_in = cards.version
    inner join {{ ref('rankpack', 'topic_set') }} as topics on gains.topic_id = topics.topic_id
    where cards.role != 'overlay' and gains.version != 'base'
    group by gains.version, cards.role, gains.topic_id
    having count(gains.gain) >= if(cards.role = 'audit', count(*), 1)
)
{%- endmacro %}


{#- Whether both means in a row of comparison_scores are the least that the measure gives. -#}
{% macro scores_nothing(scores, measure) -%}
greatest(abs({{ scores }}.baseline), abs({{ scores }}.treatment)) <= if({{ measure }}.summary = 'geometric', 1.000001e-5, 0)
{%- endmacro %}


{#- Whether the study has an audit with any finished topic. -#}
{% macro is_audited() -%}
((select count(*) from {{ own_topics() }} as judged where judged.role = 'audit') > 0)
{%- endmacro %}


{#- Whether a ranking measure passes over unjudged passages, so that a new label of 0 is a loss. -#}
{% macro skips_unjudged(measure) %}({{ measure }}.judged_only or {{ measure }}.model = 'measure_incomplete'){% endmacro %}
