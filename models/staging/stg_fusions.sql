-- One row per fused run and source.
{{ config(meta={'skip_without': 'inputs.fusions'}) }}

select distinct run_id, source, method, weight, try_cast(depth as bigint) as depth, k
from {{ input('fusions') }} as given
