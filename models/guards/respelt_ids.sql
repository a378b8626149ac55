-- One row per unjudged candidate of a run whose id looks like a judged one, but spells an accent
-- with other code points.
{% set not_ascii = "regexp_extract(candidate_id, '[^ -~]', 0) != ''" %}
{{ config(meta={'skip_without': 'stg_gains where ' ~ not_ascii}) }}

with judged as (
    select distinct topic_id, candidate_id from {{ ref('rankpack', 'stg_gains') }} where {{ not_ascii }}
)

select runs.run_id, runs.topic_id, runs.candidate_id
from {{ ref('rankpack', 'all_runs') }} as runs
inner join judged
    on runs.topic_id = judged.topic_id and {{ composed('runs.candidate_id') }} = {{ composed('judged.candidate_id') }}
group by runs.run_id, runs.topic_id, runs.candidate_id
having not bool_or(runs.candidate_id = judged.candidate_id)
