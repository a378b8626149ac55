-- One row per scoring, ordering, topic and judged candidate, with its rank once the unjudged are removed,
-- if any measure asks for that. As in trec_eval, a negative gain does not count as judged here.
{{ config(meta={'skip_without': 'ranking_measures where judged_only'}) }}

with orderings as (
    select scoring_id, 'ranked' as ordering, 0 as comparison_no, topic_id, gain, claim_nos, rank
    from {{ ref('rankpack', 'labelled_ranks') }}
    union all
    select scoring_id, ordering, comparison_no, topic_id, gain, claim_nos, rank from {{ ref('rankpack', 'other_orderings') }}
)

select
    scoring_id, ordering, comparison_no, topic_id, gain, claim_nos,
    row_number() over (partition by scoring_id, ordering, comparison_no, topic_id order by orderings.rank) as rank
from orderings
where gain >= 0 and exists (select 1 from {{ ref('rankpack', 'ranking_measures') }} as measures where measures.judged_only)
