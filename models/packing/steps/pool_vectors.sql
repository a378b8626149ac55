-- One row per offer that a rule reads embeddings of, topic and pool candidate, with the id of its vector:
-- the version's own before the base one, and then the topic's own before the one for every topic.
{{ config(meta={'skip_without': 'packing_arms where by_vectors'}) }}

with offers as (
    select distinct offer_id, embeddings_version from {{ ref('rankpack', 'packing_arms') }} where by_vectors
),

vectors as (
    select distinct vector_id, version, topic_id, candidate_id, {{ size('embedding') }} as dimensions
    from {{ ref('rankpack', 'stg_embeddings') }}
),

pools as (
    select offers.*, passages.topic_id, passages.candidate_id, passages.rank
    from {{ ref('rankpack', 'pool_passages') }} as passages
    inner join offers on passages.offer_id = offers.offer_id
)

{% set places = {
    'own_topic': ('pools.embeddings_version', 'pools.topic_id'), 'own': ('pools.embeddings_version', "''"),
    'base_topic': ("'base'", 'pools.topic_id'), 'base': ("'base'", "''"),
} %}
select
    pools.offer_id, pools.topic_id, pools.candidate_id, pools.rank,
    coalesce({{ places | join('.vector_id, ') }}.vector_id) as vector_id,
    coalesce({{ places | join('.dimensions, ') }}.dimensions) as dimensions
from pools
{% for name, (version, topic) in places.items() %}
    left join vectors as {{ name }}
        on
            pools.candidate_id = {{ name }}.candidate_id and {{ version }} = {{ name }}.version
            and {{ topic }} = coalesce({{ name }}.topic_id, '')
{% endfor %}
