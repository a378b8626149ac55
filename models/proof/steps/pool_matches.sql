-- One row per compared pair of rankings, topic and candidate that either pool holds, where digests are
-- not enough: the candidates have records to compare, or the design forbids how the pools differ.
with wanted as (
    select distinct comparisons.pair_id, comparisons.baseline_ranking_id, comparisons.treatment_ranking_id, baseline.topic_id
    from {{ ref('rankpack', 'study_comparisons') }} as comparisons
    inner join {{ ref('rankpack', 'pool_digests') }} as baseline on comparisons.baseline_ranking_id = baseline.ranking_id
    inner join {{ ref('rankpack', 'pool_digests') }} as treatment
        on comparisons.treatment_ranking_id = treatment.ranking_id and baseline.topic_id = treatment.topic_id
    where
        comparisons.packs or comparisons.listed_top is not null
        or exists (select 1 from {{ ref('rankpack', 'stg_candidates') }})
        or exists (select 1 from {{ ref('rankpack', 'run_records') }})
        or (comparisons.design != 'system' and baseline.set_digest != treatment.set_digest)
        or (comparisons.design in ('packing', 'budget') and baseline.order_digest != treatment.order_digest)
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
