-- One row per arm, topic and candidate that was left out of an answer, where the full context was
-- answered too: the stage that this shows it to have reached.
{{ config(meta={'skip_without': 'inputs.answers'}) }}

with trials as (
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
)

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
