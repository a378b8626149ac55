-- One row per scoring and topic where another version changes or withdraws a top-k judgment.
{{ config(meta={'skip_without': "stg_versions where gains_version != 'base'"}) }}

select
    top_k.scoring_id, top_k.topic_id,
    {{ some_of(
        "top_k.candidate_id || ' is ' || coalesce(" ~ number_text('other.gain') ~ ", 'withdrawn') || ' in ' || other.version"
    ) }} as disputes
from {{ ref('rankpack', 'top_ranks') }} as top_k
inner join {{ ref('rankpack', 'stg_gains') }} as other
    on top_k.topic_id = other.topic_id and top_k.candidate_id = other.candidate_id
where top_k.in_top and top_k.gain is not null and top_k.gain is distinct from other.gain and other.version = other.given_in
group by top_k.scoring_id, top_k.topic_id
