-- One row per topic and candidate that no run may return.
{{ config(meta={'skip_without': 'inputs.exclusions'}) }}

select distinct topic_id, candidate_id
from {{ input('exclusions') }} as given
