-- One row per pool that lacks what an arm's rule reads of its candidates: costs, scores or embeddings.
{{ config(meta={'skip_without': 'packing_arms'}) }}
{% set candidate = "'topic_id ' || topic_id || ', candidate_id ' || candidate_id" %}

with offers as (
    select
        arms.offer_id,
        min(arms.arm_id) as arm_id,
        bool_or(arms.rule != 'observed' and arms.branch is null) as needs_costs,
        min(if(rules.settings like '%score_scale%', arms.arm_id, null)) as weighs_scores,
        min(if(arms.by_vectors, arms.arm_id, null)) as reads_vectors
    from {{ ref('rankpack', 'packing_arms') }} as arms
    inner join {{ ref('rankpack', 'rule_cards') }} as rules on arms.rule = rules.rule
    group by arms.offer_id
),

passages as (
    select
        offer_id,
        min(unit) as one_unit,
        max(unit) as other_unit,
        count(*) - count(cost) as unpriced,
        min(if(cost is null, {{ candidate }}, null)) as first_unpriced,
        min(if(abs(merit) > 1e100, {{ candidate }}, null)) as first_boundless
    from {{ ref('rankpack', 'pool_passages') }}
    group by offer_id
),

vectors as (
    select
        offer_id,
        max(rank) as longest_pool,
        count(*) - count(dimensions) as lacking,
        min(if(dimensions is null, {{ candidate }}, null)) as first_lacking,
        min({{ record(dimensions='dimensions', candidate_id='candidate_id') }}) filter (where dimensions is not null) as shortest,
        max({{ record(dimensions='dimensions', candidate_id='candidate_id') }}) filter (where dimensions is not null) as longest
    from {{ ref('rankpack', 'pool_vectors') }}
    group by offer_id
),

pools as (
    select
        offers.*, passages.one_unit, passages.other_unit, passages.unpriced, passages.first_unpriced, passages.first_boundless,
        vectors.longest_pool, vectors.lacking, vectors.first_lacking, vectors.shortest, vectors.longest
    from offers
    inner join passages on offers.offer_id = passages.offer_id
    left join vectors on offers.offer_id = vectors.offer_id
)

select
    'costs' as input_table, first_unpriced as row_key,
    'no cost, in the pool of arm ' || arm_id || ' (' || {{ counted('unpriced', 'such candidate') }} || ')' as cause,
    'Give every pool candidate a cost; rankpack annotate derives them from text.' as remedy
from pools
where unpriced > 0 and needs_costs
union all
select
    'costs', 'arm_id ' || arm_id, 'two cost units in one arm: ' || one_unit || ' and ' || other_unit,
    'Count all of a version in one unit.'
from pools
where one_unit != other_unit
union all
select
    'runs', first_boundless, 'its score is infinite or beyond 1e100, and arm ' || weighs_scores || ' weighs scores',
    'Give it a finite score, or choose a rule that reads only the order.'
from pools
where first_boundless is not null and weighs_scores is not null
union all
select
    'embeddings', first_lacking,
    'no embedding, in the pool of arm ' || reads_vectors || ' (' || {{ counted('lacking', 'such candidate') }} || ')',
    'Give every pool candidate an embedding; rankpack annotate derives them from text.'
from pools
where lacking > 0
union all
select distinct
    'embeddings', 'candidate_id ' || (shortest).candidate_id,
    'its embedding has ' || {{ counted('(shortest).dimensions', 'number') }} || ', and that of ' || (longest).candidate_id
    || ' has ' || cast((longest).dimensions as string),
    'Embed every passage with one model.'
from pools
where (shortest).dimensions < (longest).dimensions
union all
select
    'arms', 'arm_id ' || reads_vectors,
    'a pool has ' || cast(longest_pool as string) || ' candidates, and a rule that reads embeddings takes at most 4000',
    'Give the arm a depth.'
from pools
where longest_pool > 4000
