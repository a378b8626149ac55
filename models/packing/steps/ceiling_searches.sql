-- One row per search for the best context: a topic's claim weights, the cheapest passage for each
-- set of claims, and the arms and budgets that ask. Arms with the same choices share a search.
with asking as (
    select
        arm_id, reading_id, topic_id, budget,
        if(rule = 'observed', arm_id, '') as observed_id
    from {{ ref('rankpack', 'reached_ceilings') }}
    where candidates is null
),

markets as (
    select
        reading_id, observed_id, topic_id,
        {{ collect(record(arm_id='arm_id', budget='budget')) }} as askers
    from asking
    group by reading_id, observed_id, topic_id
),

-- An observed arm's own costs win, and each of its clips is one more choice beside the whole passage.
choices as (
    select
        markets.reading_id, markets.observed_id, markets.topic_id, passages.candidate_id, passages.claim_nos,
        coalesce(if(observed.clipped, null, observed.cost), passages.cost) as cost
    from markets
    inner join {{ ref('rankpack', 'passages') }} as passages
        on markets.reading_id = passages.reading_id and markets.topic_id = passages.topic_id
    left join {{ ref('rankpack', 'observed_passages') }} as observed
        on
            markets.observed_id = observed.arm_id and markets.topic_id = observed.topic_id
            and passages.rank = observed.rank
    where {{ size('passages.claim_nos') }} > 0
    union all
    select
        markets.reading_id, markets.observed_id, markets.topic_id, observed.candidate_id, observed.claim_nos,
        observed.cost
    from markets
    inner join {{ ref('rankpack', 'observed_passages') }} as observed
        on markets.observed_id = observed.arm_id and markets.topic_id = observed.topic_id
    where observed.clipped and observed.rank is not null and {{ size('observed.claim_nos') }} > 0
),

cheapest as (
    select
        reading_id, observed_id, topic_id, claim_nos,
        min({{ record(cost='cost', candidate_id='candidate_id') }}) as passage,
        count(*) = count(cost) as is_priced
    from choices
    group by reading_id, observed_id, topic_id, claim_nos
),

listed as (
    select
        reading_id, observed_id, topic_id,
        {{ collect(record(cost='passage.cost', candidate_id='passage.candidate_id', claim_nos='claim_nos')) }} as choices
    from cheapest
    group by reading_id, observed_id, topic_id
    having bool_and(is_priced)
)

select listed.topic_id, offers.weights, listed.choices, flatten({{ collect('markets.askers') }}) as askers
from listed
inner join markets
    on
        listed.reading_id = markets.reading_id and listed.observed_id = markets.observed_id
        and listed.topic_id = markets.topic_id
inner join {{ ref('rankpack', 'offers') }} as offers
    on listed.reading_id = offers.reading_id and listed.topic_id = offers.topic_id
group by listed.topic_id, offers.weights, listed.choices
