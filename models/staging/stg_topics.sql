-- One row per topic that the study lists.
{{ config(meta={'skip_without': 'inputs.topics'}) }}

select distinct topic_id, query, slice, fold, weight
from {{ input('topics') }} as given
