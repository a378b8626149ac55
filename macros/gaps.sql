{#- One row per arm and topic that it has nothing for, and so scores 0 in: its run lacks the topic or,
    with `only_log`, its log does, which leaves its ranking as it is. -#}
{% macro empty_topics() -%}
(
    select arm_id, topic_id, bool_and(is_log) as only_log
    from (
        select arms.arm_id, sizes.topic_id, false as is_log
        from {{ ref('rankpack', 'pool_sizes') }} as sizes
        inner join {{ ref('rankpack', 'study_arms') }} as arms on sizes.ranking_id = arms.ranking_id
        where sizes.pool_size = 0
        union all
        select arm_id, topic_id, true from {{ ref('rankpack', 'packed_contexts') }}
        where rule = 'observed' and passages = 0
    ) as lacking
    group by arm_id, topic_id
)
{%- endmacro %}


{#- One row per declared comparison, measure and arm that has nothing for topics in which the other scores:
    how many, and the sum of their deltas. A row that went missing looks just like a search that found nothing. -#}
{% macro gaps() -%}
(
    select
        deltas.comparison_id, deltas.measure, sides.arm_id,
        count(*) as topics,
        {{ steady_sum('deltas.delta') }} as total
    from (
        select comparison_id, baseline as arm_id from {{ ref('rankpack', 'study_comparisons') }}
        union all
        select comparison_id, treatment from {{ ref('rankpack', 'study_comparisons') }}
    ) as sides
    inner join {{ empty_topics() }} as lacking on sides.arm_id = lacking.arm_id
    inner join {{ ref('rankpack', 'topic_deltas') }} as deltas
        on sides.comparison_id = deltas.comparison_id and lacking.topic_id = deltas.topic_id
    inner join {{ ref('rankpack', 'study_measures') }} as measures on deltas.measure = measures.measure
    where deltas.branch is null and deltas.delta != 0 and (measures.kind = 'context' or not lacking.only_log)
    group by deltas.comparison_id, deltas.measure, sides.arm_id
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
