-- One row per reading (a ranking under a version) that is packed, topic and pool candidate.
with readings as (
    select distinct reading_id, ranking_id, gains_version, claims_version, costs_version, clusters_version
    from {{ ref('rankpack', 'study_arms') }}
    where packs
)

select
    readings.reading_id, pools.topic_id, pools.candidate_id, pools.rank,
    gains.gain, costs.cost, costs.unit, clusters.origin_cluster,
    coalesce(claims.claims, {{ empty_list('string') }}) as claims,
    coalesce(claims.claim_nos, {{ empty_list('bigint') }}) as claim_nos
from {{ ref('rankpack', 'pools') }} as pools
inner join readings on pools.ranking_id = readings.ranking_id
{% for name, model in {
    'gains': ref('rankpack', 'stg_gains'), 'costs': ref('rankpack', 'stg_costs'),
    'clusters': ref('rankpack', 'stg_clusters'), 'claims': ref('rankpack', 'candidate_claims')
}.items() %}
    left join {{ model }} as {{ name }}
        on
            readings.{{ name }}_version = {{ name }}.version and pools.topic_id = {{ name }}.topic_id
            and pools.candidate_id = {{ name }}.candidate_id
{% endfor %}
