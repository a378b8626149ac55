-- One row per version of the claims and topic that has any. `weights` is in order of claim number.
with topics as (
    select
        version, topic_id,
        {{ collect(record(claim_no='claim_no', weight='weight', mandatory='mandatory')) }} as claims,
        {{ steady_sum('weight') }} as weight
    from {{ ref('rankpack', 'stg_claims') }}
    group by version, topic_id
)

select
    version, topic_id, weight,
    {{ each('claims', 'claim', 'claim.weight') }} as weights,
    {{ each(keep('claims', 'claim', 'claim.mandatory'), 'claim', 'claim.claim_no') }} as mandatory_nos
from topics
