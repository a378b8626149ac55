-- One row per ranking, topic and pool candidate, with its rank. Only ties, and pools that are not
-- listed best first, are sorted.
{% set worth = 'coalesce(score, -rank)' %}

with lines as (
    select
        line,
        {{ previous('line') }} = line - 1 and {{ previous(worth) }} != {{ worth }}
        and {{ following('line') }} = line + 1 and {{ following(worth) }} != {{ worth }} as stands_alone
    from {{ ref('rankpack', 'all_runs') }}
    where line is not null
),

may_tie as (
    select line from lines
    where not coalesce(stands_alone, false)
)

{% set is_sorted = 'needs_sort and (position is null or line in (select may_tie.line from may_tie))' %}
select ranking_id, topic_id, candidate_id, merit, position as rank, score
from {{ ref('rankpack', 'pool_rows') }}
where not ({{ is_sorted }})
union all
select ranking_id, topic_id, candidate_id, merit, {{ rank_in_block() }}, score
from {{ ref('rankpack', 'pool_rows') }}
where {{ is_sorted }}
