-- One row per compared pair of rankings, topic and candidate that either pool holds, where digests are
-- not enough: its rank on each side, and the content_hash and gain that each run recorded.
{{ config(meta={'skip_without': 'pool_digests where needs_rows'}) }}

with pairs as (
    select distinct pair_id, baseline_ranking_id, treatment_ranking_id, baseline_run_id, treatment_run_id
    from {{ ref('rankpack', 'study_comparisons') }}
),

wanted as (
    select pairs.*, digests.topic_id
    from {{ ref('rankpack', 'pool_digests') }} as digests
    inner join pairs on digests.pair_id = pairs.pair_id
    where digests.needs_rows
),

-- Few runs record these, so they stay out of the sort that makes the pools.
recorded as (
    select run_id, topic_id, candidate_id, max(content_hash) as content_hash, max(gain) as gain
    from {{ ref('rankpack', 'stg_runs') }}
    where content_hash is not null or gain is not null
    group by run_id, topic_id, candidate_id
),

{% for side in ['baseline', 'treatment'] %}
    {{ side }} as (
        select wanted.pair_id, pools.topic_id, pools.candidate_id, pools.rank, recorded.content_hash, recorded.gain
        from {{ ref('rankpack', 'pools') }} as pools
        inner join wanted on pools.ranking_id = wanted.{{ side }}_ranking_id and pools.topic_id = wanted.topic_id
        left join recorded
            on
                wanted.{{ side }}_run_id = recorded.run_id and pools.topic_id = recorded.topic_id
                and pools.candidate_id = recorded.candidate_id
    ){{ ',' if loop.first }}
{% endfor %}

select
    pair_id, topic_id, candidate_id,
    baseline.rank as baseline_rank, baseline.content_hash as baseline_hash, baseline.gain as baseline_gain,
    treatment.rank as treatment_rank, treatment.content_hash as treatment_hash, treatment.gain as treatment_gain
from baseline
full join treatment using (pair_id, topic_id, candidate_id)
