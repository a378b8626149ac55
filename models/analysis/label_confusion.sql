-- One row per named version, base gain and gain that the version itself gives the same pair.
{{ config(meta={'skip_without': "stg_versions where gains_version != 'base'"}) }}

select other.version, base.gain as base_gain, other.gain, count(*) as pairs
from {{ ref('rankpack', 'stg_gains') }} as other
inner join {{ ref('rankpack', 'stg_gains') }} as base on other.topic_id = base.topic_id and other.candidate_id = base.candidate_id
inner join {{ ref('rankpack', 'topic_set') }} as topics on other.topic_id = topics.topic_id
where base.version = 'base' and other.given_in != 'base' and other.gain is not null
group by other.version, base.gain, other.gain
