-- One row per topic and dimension that slices it.
{{ config(meta={'skip_without': 'inputs.slices'}) }}

select distinct topic_id, dimension, value
from {{ input('slices') }} as given
