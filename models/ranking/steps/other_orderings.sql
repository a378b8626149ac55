-- One row per scoring, ordering of `measure_tasks` other than `ranked`, topic and labelled candidate that
-- the primary measure can see: where it would stand. In the four orderings that the diagnosis compares,
-- unjudged candidates count as gain 0 and fill the gaps. `low` and `high` keep the order, add the
-- granted labels, and cover only the topics that have any.
{{ config(meta={'skip_without': "measure_tasks where ordering != 'ranked'"}) }}

with lenses as (
    select scoring_id, labels_version, ordering, comparison_no from {{ ref('rankpack', 'measure_tasks') }}
    where ordering != 'ranked'
),

sight as (
    select if(judged_only, null, cutoff) as last_rank from {{ ref('rankpack', 'ranking_measures') }} where measure_no = 1
),

labelled as (
    select * from {{ ref('rankpack', 'labelled_ranks') }}
    where scoring_id in (select lenses.scoring_id from lenses where lenses.ordering = 'ideal')
),

seen as (
    select labelled.* from labelled
    cross join sight
    where coalesce(labelled.rank <= sight.last_rank, true)
),

sorted as (
    select ranking_id, topic_id, merit, rank from {{ ref('rankpack', 'sorted_pools') }}
    union all
    select ranking_id, topic_id, merit, rank from {{ ref('rankpack', 'cut_pools') }}
),

-- Every tie has been sorted. Those that start out of sight move nothing.
spans as (
    select pools.ranking_id, pools.topic_id, pools.merit, min(pools.rank) as first_rank, max(pools.rank) as last_rank
    from sorted as pools
    where exists (
        select 1 from labelled
        where labelled.ranking_id = pools.ranking_id and labelled.topic_id = pools.topic_id and labelled.merit = pools.merit
    )
    group by pools.ranking_id, pools.topic_id, pools.merit
    having count(*) > 1
),

ties as (
    select spans.* from spans
    cross join sight
    where coalesce(spans.first_rank <= sight.last_rank, true)
),

{% set by_gain = 'order by coalesce(labelled.gain, 0) desc, labelled.rank asc' %}
in_ties as (
    select
        labelled.scoring_id, labelled.topic_id, labelled.gain, labelled.claim_nos, ties.first_rank, ties.last_rank,
        row_number() over (partition by labelled.scoring_id, labelled.topic_id, ties.first_rank {{ by_gain }}) as nth
    from labelled
    inner join ties
        on labelled.ranking_id = ties.ranking_id and labelled.topic_id = ties.topic_id and labelled.merit = ties.merit
    union all
    select scoring_id, topic_id, gain, claim_nos, rank, rank, 1 from seen
    where not exists (
        select 1 from ties
        where seen.ranking_id = ties.ranking_id and seen.topic_id = ties.topic_id and seen.merit = ties.merit
    )
),

ideal as (
    select
        labels_version, topic_id, gain, claim_nos,
        row_number() over (
            partition by labels_version, topic_id order by coalesce(gain, 0) desc, candidate_id desc
        ) as rank
    from {{ ref('rankpack', 'labels') }}
),

granted as (
    select
        lenses.scoring_id, lenses.ordering, lenses.comparison_no, tops.topic_id, {{ top_gain() }} as top_gain,
        if(lenses.scoring_id = tops.baseline_scoring_id, tops.baseline_rank, tops.treatment_rank) as rank
    from {{ ref('rankpack', 'unjudged_tops') }} as tops
    inner join lenses on tops.comparison_no = lenses.comparison_no and tops.bound = lenses.ordering
),

cases as (
    select topics.*, seen.rank, seen.gain, seen.claim_nos
    from (select distinct scoring_id, ordering, comparison_no, topic_id from granted) as topics
    inner join seen on topics.scoring_id = seen.scoring_id and topics.topic_id = seen.topic_id
),

orderings as (
    select lenses.scoring_id, lenses.ordering, 0 as comparison_no, ideal.topic_id, ideal.gain, ideal.claim_nos, ideal.rank
    from ideal
    inner join lenses on ideal.labels_version = lenses.labels_version and lenses.ordering = 'ideal'
    union all
    select
        scoring_id, 'pool_by_gain', 0, topic_id, gain, claim_nos,
        row_number() over (partition by scoring_id, topic_id {{ by_gain }})
    from labelled
    union all
    select scoring_id, 'ties_best', 0, topic_id, gain, claim_nos, first_rank + nth - 1 from in_ties
    union all
    select scoring_id, 'ties_worst', 0, topic_id, gain, claim_nos, last_rank - nth + 1 from in_ties
    union all
    select scoring_id, ordering, comparison_no, topic_id, coalesce(granted.top_gain, cases.gain), cases.claim_nos, rank
    from cases
    full join granted using (scoring_id, ordering, comparison_no, topic_id, rank)
)

select orderings.*
from orderings
cross join sight
where orderings.rank <= coalesce(sight.last_rank, orderings.rank)
