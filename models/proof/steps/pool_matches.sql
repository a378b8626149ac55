-- One row per compared pair of rankings, topic and candidate that either pool holds, where digests are not enough.
{{ config(meta={'skip_without': 'pool_digests where needs_rows'}) }}

with wanted as (
    select pair_id, baseline_ranking_id, treatment_ranking_id, topic_id from {{ ref('rankpack', 'pool_digests') }} where needs_rows
),

{% for side in ['baseline', 'treatment'] %}
    {{ side }} as (
        select wanted.pair_id, pools.topic_id, pools.candidate_id, pools.rank
        from {{ ref('rankpack', 'pools') }} as pools
        inner join wanted on pools.ranking_id = wanted.{{ side }}_ranking_id and pools.topic_id = wanted.topic_id
    ){{ ',' if loop.first }}
{% endfor %}

select pair_id, topic_id, candidate_id, baseline.rank as baseline_rank, treatment.rank as treatment_rank
from baseline
full join treatment using (pair_id, topic_id, candidate_id)
