-- One row per detailed arm, topic and candidate that is relevant or supports a claim: how far it got,
-- and what stopped it. `kept_nos` are the claims that an observed context kept of it.
with arms as (
    select arms.*, coalesce(rules.in_rank_order, false) as in_rank_order
    from {{ ref('rankpack', 'study_arms') }} as arms
    inner join {{ ref('rankpack', 'detailed_arms') }} as detailed on arms.arm_id = detailed.arm_id
    left join {{ ref('rankpack', 'rule_cards') }} as rules on arms.rule = rules.rule
    where arms.scored
),

scorings as (
    select distinct scoring_id, labels_version from arms
),

-- A place in the top k that no labelled candidate holds has the gain 0.
top_k as (
    select
        ranks.scoring_id, ranks.topic_id,
        least(min(coalesce(ranks.gain, 0)), if(count(*) < primary_measure.k, 0, null)) as lowest_gain
    from {{ ref('rankpack', 'labelled_ranks') }} as ranks
    inner join {{ ref('rankpack', 'primary_measure') }} as primary_measure on ranks.rank <= primary_measure.k
    where ranks.scoring_id in (select arms.scoring_id from arms where not arms.packs)
    group by ranks.scoring_id, ranks.topic_id, primary_measure.k
),

evidence as (
    select
        scorings.scoring_id, labels.topic_id, labels.candidate_id, labels.claim_nos, pooled.rank, primary_measure.k,
        coalesce(labels.gain, 0) as gain,
        {{ is_relevant('labels.gain', 'primary_measure.rel') }} as relevant
    from {{ ref('rankpack', 'labels') }} as labels
    cross join {{ ref('rankpack', 'primary_measure') }} as primary_measure
    inner join scorings on labels.labels_version = scorings.labels_version
    left join {{ ref('rankpack', 'labelled_ranks') }} as pooled
        on
            scorings.scoring_id = pooled.scoring_id and labels.topic_id = pooled.topic_id
            and labels.candidate_id = pooled.candidate_id
    where {{ is_relevant('labels.gain', 'primary_measure.rel') }} or labels.claim_nos is not null
),

-- The best rank packed at each gain is enough to tell whether a lower gain went in above.
packed_gains as (
    select arm_id, topic_id, {{ collect(record(gain='gain', rank='rank')) }} as firsts
    from (
        select arm_id, topic_id, coalesce(gain, 0) as gain, min(rank) as rank from {{ ref('rankpack', 'packed_passages') }}
        where arm_id in (select arms.arm_id from arms where arms.in_rank_order)
        group by arm_id, topic_id, coalesce(gain, 0)
    ) as by_gain
    group by arm_id, topic_id
),

-- What would explain each candidate's absence, if it is absent.
excuses as (
    select
        arms.arm_id, arms.branch, arms.packs, evidence.*,
        coalesce(top_k.lowest_gain, 0) as lowest_gain,
        {{ left_out_for('contexts', 'evidence.rank') }} as reason,
        stopped.cost + contexts.cost <= contexts.budget as had_room,
        {{ size(keep('packed_gains.firsts', 'one', 'one.gain < evidence.gain and one.rank < evidence.rank')) }} > 0
            as is_displaced
    from evidence
    inner join arms on evidence.scoring_id = arms.scoring_id
    left join top_k on evidence.scoring_id = top_k.scoring_id and evidence.topic_id = top_k.topic_id
    left join packed_gains on arms.arm_id = packed_gains.arm_id and evidence.topic_id = packed_gains.topic_id
    left join {{ ref('rankpack', 'packed_contexts') }} as contexts
        on arms.arm_id = contexts.arm_id and evidence.topic_id = contexts.topic_id
    left join {{ ref('rankpack', 'pool_passages') }} as stopped
        on contexts.offer_id = stopped.offer_id and evidence.topic_id = stopped.topic_id and evidence.rank = stopped.rank
),

-- The stage that a candidate is shown to reach by an answer without it, beside one with the full context.
trials as (
    select
        trial.arm_id, trial.topic_id, trial.left_out as candidate_id,
        bool_or(whole.claim_id is not null and kept.claim_id is null) as is_used
    from {{ ref('rankpack', 'answer_claims') }} as trial
    inner join {{ ref('rankpack', 'answer_claims') }} as whole
        on trial.arm_id = whole.arm_id and trial.topic_id = whole.topic_id
    left join {{ ref('rankpack', 'answer_claims') }} as kept
        on
            trial.arm_id = kept.arm_id and trial.topic_id = kept.topic_id and trial.left_out = kept.left_out
            and whole.claim_id = kept.claim_id
    where trial.left_out is not null and trial.claim_id is null and whole.left_out is null
    group by trial.arm_id, trial.topic_id, trial.left_out
),

uses as (
    select
        trials.arm_id, trials.topic_id, trials.candidate_id,
        case
            when not trials.is_used then 'no_effect_alone'
            when count(citations.candidate_id) = 0 then 'citation_unknown'
            else if(bool_or(citations.candidate_id = trials.candidate_id), 'cited', 'not_cited')
        end as stage
    from trials
    left join {{ declared('citations') }} as citations
        on trials.arm_id = citations.arm_id and trials.topic_id = citations.topic_id
    group by trials.arm_id, trials.topic_id, trials.candidate_id, trials.is_used
),

fates as (
    select
        excuses.*, packed.position,
        coalesce(used.stage, 'use_unknown') as packed_stage,
        if(packed.kept_claims is null, null, packed.claim_nos) as kept_nos
    from excuses
    {% for name, model in {'packed': ref('rankpack', 'packed_passages'), 'used': 'uses'}.items() %}
        left join {{ model }} as {{ name }}
            on
                excuses.arm_id = {{ name }}.arm_id and excuses.topic_id = {{ name }}.topic_id
                and excuses.candidate_id = {{ name }}.candidate_id
    {% endfor %}
)

select
    arm_id, branch, topic_id, candidate_id, rank, position, relevant, claim_nos, kept_nos,
    case
        when position is not null then packed_stage
        when rank is null then 'candidate_miss'
        when not packs and rank <= k then 'packing_unknown'
        when not packs then if(lowest_gain < gain, 'ordering_loss', 'below_cutoff')
        -- What a rule refused on its merits did not lose its place to anything.
        when is_displaced and reason in ('over_budget', 'after_stop', 'over_count') then 'ordering_loss'
        else 'packing_exclusion'
    end as stage,
    case
        when position is not null then null
        when rank is null then 'pool'
        when not packs then case when rank > k then if(lowest_gain < gain, 'order', 'cutoff') end
        when reason = 'over_budget' or (reason = 'after_stop' and not had_room) then 'budget'
        else 'rule'
    end as lost_by
from fates
