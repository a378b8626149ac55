-- One row per observed arm, topic and passage that its packer took. The rank is null outside the pool.
{{ config(meta={'skip_without': 'inputs.contexts'}) }}

with logged as (
    select
        arms.arm_id, arms.claims_version, contexts.topic_id, contexts.candidate_id, contexts.position, pools.rank,
        gains.gain, clusters.origin_cluster,
        contexts.start_offset as clip_start,
        contexts.end_offset as clip_end,
        coalesce(contexts.cost, costs.cost) as cost,
        contexts.cost is not null as is_logged_cost,
        coalesce(contexts.start_offset > 0, false) as loses_start,
        coalesce(contexts.end_offset < candidates.chars, contexts.end_offset is not null) as loses_end
    from {{ declared('contexts') }} as contexts
    inner join {{ ref('rankpack', 'study_arms') }} as arms on contexts.arm_id = arms.declared_id
    inner join {{ ref('rankpack', 'topic_set') }} as topics on contexts.topic_id = topics.topic_id
    left join {{ ref('rankpack', 'pools') }} as pools
        on
            arms.ranking_id = pools.ranking_id and contexts.topic_id = pools.topic_id
            and contexts.candidate_id = pools.candidate_id
    {% for name in ['gains', 'costs', 'clusters', 'candidates'] %}
        left join {{ ref('rankpack', 'stg_' ~ name) }} as {{ name }}
            on
                arms.{{ name }}_version = {{ name }}.version and contexts.topic_id = {{ name }}.topic_id
                and contexts.candidate_id = {{ name }}.candidate_id
    {% endfor %}
    where arms.packs and arms.rule = 'observed'
),

-- A clip keeps only the claims whose evidence is known to lie inside it.
kept as (
    select
        logged.arm_id, logged.topic_id, logged.candidate_id,
        {{ collect('claims.claim_id') }} as claims,
        {{ collect('claims.claim_no') }} as claim_nos
    from logged
    inner join {{ ref('rankpack', 'stg_supports') }} as supports
        on
            logged.claims_version = supports.version and logged.topic_id = supports.topic_id
            and logged.candidate_id = supports.candidate_id
    inner join {{ ref('rankpack', 'stg_claims') }} as claims
        on
            supports.version = claims.version and supports.topic_id = claims.topic_id
            and supports.claim_id = claims.claim_id
    where
        (not logged.loses_start or supports.start_offset >= logged.clip_start)
        and (not logged.loses_end or supports.end_offset <= logged.clip_end)
    group by logged.arm_id, logged.topic_id, logged.candidate_id
)

select
    logged.arm_id, logged.topic_id, logged.candidate_id, logged.rank, logged.cost, logged.gain, logged.origin_cluster,
    logged.clip_start, logged.clip_end, logged.is_logged_cost,
    logged.loses_start or logged.loses_end as clipped,
    coalesce(kept.claims, {{ empty_list('string') }}) as claims,
    coalesce(kept.claim_nos, {{ empty_list('bigint') }}) as claim_nos,
    cast(row_number() over (
        partition by logged.arm_id, logged.topic_id order by logged.position, logged.candidate_id
    ) as bigint) as position
from logged
left join kept
    on logged.arm_id = kept.arm_id and logged.topic_id = kept.topic_id and logged.candidate_id = kept.candidate_id
