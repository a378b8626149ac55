-- One row per packed reading and topic with a pool: the pool as a list in rank order.
with pools as (
    select
        reading_id, topic_id,
        {{ collect(record(
            rank='rank', cost='cost', origin_cluster='origin_cluster', claim_nos='claim_nos',
            candidate_id='candidate_id', gain='gain', claims='claims'
        )) }} as passages
    from {{ ref('rankpack', 'passages') }}
    group by reading_id, topic_id
),

readings as (
    select distinct reading_id, claims_version from {{ ref('rankpack', 'study_arms') }}
)

select
    pools.reading_id, pools.topic_id, pools.passages,
    array_sort(array_distinct(flatten({{ each('pools.passages', 'passage', 'passage.claim_nos') }}))) as claim_nos,
    coalesce(claims.weights, {{ empty_list('double') }}) as weights
from pools
inner join readings on pools.reading_id = readings.reading_id
left join {{ ref('rankpack', 'topic_claims') }} as claims
    on readings.claims_version = claims.version and pools.topic_id = claims.topic_id
