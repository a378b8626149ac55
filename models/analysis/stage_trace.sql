-- One row per detailed arm, topic and relevant candidate or claim: the stage where it was first lost,
-- and to what. A claim gets as far as the furthest candidate that supports it.
with supports as (
    select arm_id, topic_id, candidate_id, rank, position, stage, lost_by, kept_nos, {{ explode('claim_nos') }} as claim_no
    from {{ ref('rankpack', 'candidate_stages') }}
    where stage != 'candidate_miss'
),

-- A claim that a clip cut away got no further than the packer. Of the passages that took a claim
-- equally far, a clipped one is named first, then one that the rule refused, then the earliest.
{% set is_clipped = 'not array_contains(supports.kept_nos, supports.claim_no)' %}
ways as (
    select
        supports.arm_id, supports.topic_id, supports.claim_no, supports.candidate_id, stages.stage_no,
        if({{ is_clipped }}, 'clip', coalesce(supports.lost_by, '')) as lost_by,
        (3 * stages.stage_no + case when {{ is_clipped }} then 2 when supports.lost_by = 'rule' then 1 else 0 end) * 1e12
        - coalesce(supports.position, supports.rank) as reach
    from supports
    inner join {{ ref('rankpack', 'trace_stages') }} as stages
        on stages.stage = if({{ is_clipped }}, 'packing_exclusion', supports.stage)
),

furthest as (
    select
        arm_id, topic_id, claim_no,
        max(stage_no) as stage_no,
        max_by(lost_by, reach) as lost_by,
        max_by(candidate_id, reach) as candidate_id
    from ways
    group by arm_id, topic_id, claim_no
)

select
    arm_id, topic_id, 'candidate' as evidence_kind, candidate_id as evidence_id, stage as first_loss, branch, lost_by,
    candidate_id
from {{ ref('rankpack', 'candidate_stages') }}
where relevant
union all
select
    arms.arm_id, claims.topic_id, 'claim', claims.claim_id, stages.stage, arms.branch,
    nullif(coalesce(furthest.lost_by, 'pool'), ''), furthest.candidate_id
from {{ ref('rankpack', 'stg_claims') }} as claims
inner join {{ ref('rankpack', 'topic_set') }} as topics on claims.topic_id = topics.topic_id
inner join {{ ref('rankpack', 'study_arms') }} as arms on claims.version = arms.claims_version
inner join {{ ref('rankpack', 'detailed_arms') }} as detailed on arms.arm_id = detailed.arm_id
left join furthest
    on arms.arm_id = furthest.arm_id and claims.topic_id = furthest.topic_id and claims.claim_no = furthest.claim_no
inner join {{ ref('rankpack', 'trace_stages') }} as stages on coalesce(furthest.stage_no, 1) = stages.stage_no
where arms.scored
