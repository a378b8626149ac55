-- One row per topic and dimension that slices it. The column topics.slice is the dimension `slice`.
{{ config(materialized='view') }}

select topic_id, dimension, value as slice from {{ input('slices') }} as given
union
select topic_id, 'slice' as dimension, slice from {{ input('topics') }} as given
where slice is not null
