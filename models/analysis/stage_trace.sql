-- One row per detailed arm, topic and relevant candidate or claim: the stage where it was first lost,
-- and to what. A claim gets as far as the furthest candidate that supports it.
with supports as (
    select arm_id, topic_id, candidate_id, rank, stage, lost_by, kept_nos, {{ explode('claim_nos') }} as claim_no
    from {{ ref('rankpack', 'candidate_stages') }}
    where stage != 'candidate_miss'
),

-- A claim that a clip cut away got no further than the packer. Of the passages that took a claim
-- equally far, a clipped one is named first, then one that had room, then the best ranked.
{% set is_clipped = 'not array_contains(supports.kept_nos, supports.claim_no)' %}
furthest as (
    select supports.arm_id, supports.topic_id, supports.claim_no, max({{ record(
        stage_no='stages.stage_no',
        blame='case when ' ~ is_clipped ~ " then 3 when supports.lost_by = 'rule' then 2 else 1 end",
        order_no='-coalesce(supports.rank, 0)',
        candidate_id='supports.candidate_id',
        lost_by='if(' ~ is_clipped ~ ", 'clip', supports.lost_by)",
    ) }}) as passage
    from supports
    inner join {{ ref('rankpack', 'trace_stages') }} as stages
        on stages.stage = if({{ is_clipped }}, 'packing_exclusion', supports.stage)
    group by supports.arm_id, supports.topic_id, supports.claim_no
)

select
    arm_id, topic_id, 'candidate' as evidence_kind, candidate_id as evidence_id, stage as first_loss, branch, lost_by,
    candidate_id
from {{ ref('rankpack', 'candidate_stages') }}
where relevant
union all
select
    arms.arm_id, claims.topic_id, 'claim', claims.claim_id, stages.stage, arms.branch,
    if(furthest.claim_no is null, 'pool', (furthest.passage).lost_by),
    (furthest.passage).candidate_id
from {{ ref('rankpack', 'stg_claims') }} as claims
inner join {{ ref('rankpack', 'topic_set') }} as topics on claims.topic_id = topics.topic_id
inner join {{ ref('rankpack', 'study_arms') }} as arms on claims.version = arms.claims_version
inner join {{ ref('rankpack', 'detailed_arms') }} as detailed on arms.arm_id = detailed.arm_id
left join furthest
    on arms.arm_id = furthest.arm_id and claims.topic_id = furthest.topic_id and claims.claim_no = furthest.claim_no
inner join {{ ref('rankpack', 'trace_stages') }} as stages on coalesce((furthest.passage).stage_no, 1) = stages.stage_no
where arms.scored
