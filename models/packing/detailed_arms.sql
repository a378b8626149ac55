-- One row per arm that gets a ledger, diagnoses and a trace. The others are only in a sweep, and get scores alone.
{{ config(meta={'skip_without': none}) }}

with named as (
    select {{ explode(list_of('baseline', 'treatment')) }} as arm_id from {{ declared('comparisons') }} as comparisons
    union all
    select {{ explode(list_of('baseline', 'chosen')) }} from {{ ref('rankpack', 'sweep_trials') }}
)

select arm_id
from {{ ref('rankpack', 'study_arms') }}
where sweep is null or rule = 'observed' or arm_id in (select named.arm_id from named)
