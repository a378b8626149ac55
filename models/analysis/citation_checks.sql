-- One row per arm with citations, topic and question. The four questions are answered apart, and
-- none stands in for another.
{{ config(meta={'skip_without': 'inputs.citations'}) }}

with citations as (
    select distinct
        arm_id, topic_id, claim_id, candidate_id, support,
        case
            when source_fit in ('fit', 'yes', 'true', '1') then true
            when source_fit in ('unfit', 'no', 'false', '0') then false
        end as source_fit
    from {{ input('citations') }} as given
),

answered as (
    select arm_id, topic_id, claim_id from {{ ref('rankpack', 'answer_claims') }} where left_out is null
),

-- One row per thing examined; `holds` is null where the record does not say.
items as (
    select distinct arm_id, topic_id, 'source_shown' as question, true as holds from citations
    union all
    select arm_id, topic_id, 'source_shown', false from answered
    where claim_id is null and not exists (
        select 1 from citations where citations.arm_id = answered.arm_id and citations.topic_id = answered.topic_id
    )
    union all
    select arm_id, topic_id, 'source_supports_claim', nullif(support, 'unresolved') = 'full' from citations
    union all
    select arm_id, topic_id, 'source_fit', source_fit from citations
    union all
    select
        answered.arm_id, answered.topic_id, 'answer_claims_covered',
        case
            when bool_or(citations.support = 'full') then true
            when not coalesce(bool_or(citations.support = 'unresolved'), false) then false
        end
    from answered
    left join citations
        on
            answered.arm_id = citations.arm_id and answered.topic_id = citations.topic_id
            and answered.claim_id = citations.claim_id
    where answered.claim_id is not null
    group by answered.arm_id, answered.topic_id, answered.claim_id
)

select
    arms.arm_id, topics.topic_id, questions.question,
    case
        when bool_or(not items.holds) then 'no'
        when count(items.holds) = count(*) then 'yes'
        else 'unknown'
    end as answer,
    count(if(items.holds, 1, null)) as met,
    count(items.question) as examined
from (select distinct arm_id from citations) as arms
cross join {{ ref('rankpack', 'topic_set') }} as topics
cross join {{ rows_of(['question'], [
    ['source_shown'], ['source_supports_claim'], ['answer_claims_covered'], ['source_fit']
]) }} as questions
left join items
    on arms.arm_id = items.arm_id and topics.topic_id = items.topic_id and questions.question = items.question
group by arms.arm_id, topics.topic_id, questions.question
