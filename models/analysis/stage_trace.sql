-- One row per arm, topic and relevant candidate or claim: the stage where it was first lost. A claim
-- gets as far as the furthest candidate that supports it.
with supports as (
    select arm_id, topic_id, candidate_id, stage, kept_nos, {{ explode('claim_nos') }} as claim_no
    from {{ ref('rankpack', 'candidate_stages') }}
),

furthest as (
    select supports.arm_id, supports.topic_id, supports.claim_no, max(stages.stage_no) as stage_no
    from supports
    inner join {{ ref('rankpack', 'trace_stages') }} as stages
        -- A claim that a clip cut away got no further than the packer.
        on stages.stage = if(
            supports.stage != 'candidate_miss' and not array_contains(supports.kept_nos, supports.claim_no),
            'packing_exclusion',
            supports.stage
        )
    group by supports.arm_id, supports.topic_id, supports.claim_no
)

select
    candidates.arm_id, candidates.topic_id, 'candidate' as evidence_kind, candidates.candidate_id as evidence_id,
    candidates.stage as first_loss, arms.branch
from {{ ref('rankpack', 'candidate_stages') }} as candidates
inner join {{ ref('rankpack', 'study_arms') }} as arms on candidates.arm_id = arms.arm_id
where candidates.relevant
union all
select arms.arm_id, claims.topic_id, 'claim', claims.claim_id, stages.stage, arms.branch
from {{ ref('rankpack', 'stg_claims') }} as claims
inner join {{ ref('rankpack', 'topic_set') }} as topics on claims.topic_id = topics.topic_id
inner join {{ ref('rankpack', 'study_arms') }} as arms on claims.version = arms.claims_version
left join furthest
    on arms.arm_id = furthest.arm_id and claims.topic_id = furthest.topic_id and claims.claim_no = furthest.claim_no
inner join {{ ref('rankpack', 'trace_stages') }} as stages on coalesce(furthest.stage_no, 1) = stages.stage_no
where arms.scored
