-- One row per compared pair of rankings, topic and candidate that either pool holds.
with pairs as (
    select distinct pair_id, baseline_ranking_id, treatment_ranking_id from {{ ref('rankpack', 'study_comparisons') }}
),

{% for side in ['baseline', 'treatment'] %}
    {{ side }} as (
        select pairs.pair_id, pools.topic_id, pools.candidate_id, pools.rank
        from {{ ref('rankpack', 'pools') }} as pools
        inner join pairs on pools.ranking_id = pairs.{{ side }}_ranking_id
    ){{ ',' if loop.first }}
{% endfor %}

select pair_id, topic_id, candidate_id, baseline.rank as baseline_rank, treatment.rank as treatment_rank
from baseline
full join treatment using (pair_id, topic_id, candidate_id)
