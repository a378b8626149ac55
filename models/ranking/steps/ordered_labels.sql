-- One row per scoring, ordering, topic and labelled candidate, with its rank among all candidates
-- and among the judged. As in trec_eval, a negative gain does not count as judged here.
with orderings as (
    select scoring_id, 'ranked' as ordering, topic_id, gain, claim_nos, rank from {{ ref('rankpack', 'labelled_ranks') }}
    union all
    select scoring_id, ordering, topic_id, gain, claim_nos, rank from {{ ref('rankpack', 'other_orderings') }}
)

select
    scoring_id, ordering, topic_id, gain, claim_nos, rank,
    count(if(gain >= 0, 1, null)) over (
        partition by scoring_id, ordering, topic_id order by rank rows unbounded preceding
    ) as judged_rank
from orderings
