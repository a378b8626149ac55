-- One row per chunk and its source, where sources are what is judged. A null topic means any topic.
{{ config(meta={'skip_without': "inputs.settings where lower(judged_unit) = 'source'"}) }}

select distinct topic_id, candidate_id, source_id
from {{ input('candidates') }} as given
where
    version = 'base' and source_id is not null
    and exists (select 1 from {{ input('settings') }} as settings where settings.judged_unit = 'source')
