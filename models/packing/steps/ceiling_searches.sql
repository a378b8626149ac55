-- One row per search for the best context: a topic's claim weights, the cheapest passage for each
-- set of claims, and the markets and budgets that ask. Markets with the same choices share a search.
with markets as (
    select market_id, offer_id, {{ collect(record(market_id='market_id', budget='budget')) }} as askers
    from (select distinct market_id, offer_id, budget from {{ ref('rankpack', 'packing_arms') }}) as asked
    where budget is not null
    group by market_id, offer_id
),

-- An observed arm's own costs win, and each of its clips is one more choice beside the whole passage.
choices as (
    select
        markets.market_id, passages.topic_id, passages.candidate_id, passages.claim_nos,
        coalesce(if(observed.clipped, null, observed.cost), passages.cost) as cost
    from markets
    inner join {{ ref('rankpack', 'pool_passages') }} as passages on markets.offer_id = passages.offer_id
    left join {{ ref('rankpack', 'observed_passages') }} as observed
        on markets.market_id = observed.arm_id and passages.topic_id = observed.topic_id and passages.rank = observed.rank
    where {{ size('passages.claim_nos') }} > 0
    union all
    select arm_id, topic_id, candidate_id, claim_nos, cost from {{ ref('rankpack', 'observed_passages') }}
    where clipped and rank is not null and {{ size('claim_nos') }} > 0
),

-- A passage with no cost stays, since nothing can be proven without it.
cheapest as (
    select market_id, topic_id, claim_nos, min({{ record(cost='coalesce(cost, -1)', candidate_id='candidate_id') }}) as passage
    from choices
    group by market_id, topic_id, claim_nos
),

listed as (
    select
        market_id, topic_id,
        {{ collect(record(cost='passage.cost', candidate_id='passage.candidate_id', claim_nos='claim_nos')) }} as choices
    from cheapest
    group by market_id, topic_id
)

select listed.topic_id, offers.weights, listed.choices, flatten({{ collect('markets.askers') }}) as askers
from listed
inner join markets on listed.market_id = markets.market_id
inner join {{ ref('rankpack', 'offers') }} as offers on markets.offer_id = offers.offer_id and listed.topic_id = offers.topic_id
group by listed.topic_id, offers.weights, listed.choices
