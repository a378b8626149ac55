-- One row per scoring, ordering, topic and labelled candidate, with its rank among all candidates and,
-- if any measure asks, among the judged. As in trec_eval, a negative gain does not count as judged here.
{% set asks = 'exists (select 1 from ' ~ ref('rankpack', 'ranking_measures') ~ ' as measures where measures.judged_only)' %}

with orderings as (
    select scoring_id, 'ranked' as ordering, 0 as comparison_no, topic_id, gain, claim_nos, rank
    from {{ ref('rankpack', 'labelled_ranks') }}
    union all
    select scoring_id, ordering, comparison_no, topic_id, gain, claim_nos, rank from {{ ref('rankpack', 'other_orderings') }}
)

select
    *,
    count(if(gain >= 0, 1, null)) over (
        partition by scoring_id, ordering, comparison_no, topic_id order by rank rows unbounded preceding
    ) as judged_rank
from orderings
where {{ asks }}
union all
select *, null from orderings
where not {{ asks }}
