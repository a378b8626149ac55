-- One row per arm, topic and candidate that is relevant or supports a claim: how far it got.
with top_k as (
    select scoring_id, topic_id, min(coalesce(gain, 0)) as lowest_gain from {{ ref('rankpack', 'top_ranks') }}
    group by scoring_id, topic_id
),

evidence as (
    select
        arms.arm_id, arms.scoring_id, arms.packs, labels.topic_id, labels.candidate_id, labels.claim_nos,
        primary_measure.k,
        coalesce(labels.gain, 0) as gain,
        {{ is_relevant('labels.gain', 'primary_measure.rel') }} as relevant
    from {{ ref('rankpack', 'labels') }} as labels
    cross join {{ ref('rankpack', 'primary_measure') }} as primary_measure
    inner join {{ ref('rankpack', 'study_arms') }} as arms on labels.labels_version = arms.labels_version
    where arms.scored and ({{ is_relevant('labels.gain', 'primary_measure.rel') }} or labels.claim_nos is not null)
),

-- The best rank packed at each gain is enough to tell whether a lower gain went in above.
packed_gains as (
    select arm_id, topic_id, coalesce(gain, 0) as gain, min(rank) as rank from {{ ref('rankpack', 'packed_passages') }}
    group by arm_id, topic_id, coalesce(gain, 0)
),

displaced as (
    select evidence.arm_id, evidence.topic_id, evidence.gain, min(packed_gains.rank) as below_rank
    from (select distinct arm_id, topic_id, gain from evidence where packs) as evidence
    inner join packed_gains on evidence.arm_id = packed_gains.arm_id and evidence.topic_id = packed_gains.topic_id
    where packed_gains.gain < evidence.gain
    group by evidence.arm_id, evidence.topic_id, evidence.gain
),

walking as (
    select arms.arm_id
    from {{ ref('rankpack', 'study_arms') }} as arms
    inner join {{ ref('rankpack', 'rule_cards') }} as rules on arms.rule = rules.rule
    where rules.in_rank_order
),

-- What a rule refused on its merits did not lose its place to anything.
refused as (
    select arm_id, topic_id, candidate_id from {{ ref('rankpack', 'packing_ledger') }}
    where reason not in ('over_budget', 'after_stop') and arm_id in (select walking.arm_id from walking)
)

select
    evidence.arm_id, evidence.topic_id, evidence.candidate_id, evidence.relevant, evidence.claim_nos,
    if(packed.kept_claims is null, null, packed.claim_nos) as kept_nos,
    case
        when pooled.rank is null then 'candidate_miss'
        when not evidence.packs and pooled.rank <= evidence.k then 'packing_unknown'
        when not evidence.packs then if(top_k.lowest_gain < evidence.gain, 'ordering_loss', 'below_cutoff')
        when packed.position is not null then coalesce(used.stage, 'use_unknown')
        when walking.arm_id is not null and refused.candidate_id is null and displaced.below_rank < pooled.rank
            then 'ordering_loss'
        else 'packing_exclusion'
    end as stage
from evidence
left join walking on evidence.arm_id = walking.arm_id
left join top_k on evidence.scoring_id = top_k.scoring_id and evidence.topic_id = top_k.topic_id
left join displaced
    on evidence.arm_id = displaced.arm_id and evidence.topic_id = displaced.topic_id and evidence.gain = displaced.gain
left join {{ ref('rankpack', 'labelled_ranks') }} as pooled
    on
        evidence.scoring_id = pooled.scoring_id and evidence.topic_id = pooled.topic_id
        and evidence.candidate_id = pooled.candidate_id
{% for name, model in {
    'packed': ref('rankpack', 'packed_passages'), 'used': ref('rankpack', 'passage_use'), 'refused': 'refused'
}.items() %}
    left join {{ model }} as {{ name }}
        on
            evidence.arm_id = {{ name }}.arm_id and evidence.topic_id = {{ name }}.topic_id
            and evidence.candidate_id = {{ name }}.candidate_id
{% endfor %}
