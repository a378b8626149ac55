-- One row per measure with a `gains` map and gain that it maps.
{{ config(meta={'skip_without': 'ranking_measures where gains is not null'}) }}

with pairs as (
    select measure_no, {{ explode("regexp_extract_all(gains, '[^{},]+', 0)") }} as pair
    from {{ ref('rankpack', 'ranking_measures') }}
    where gains is not null
)

select
    measure_no,
    cast(split_part(pair, ':', 1) as double) as gain,
    cast(split_part(pair, ':', 2) as double) as worth
from pairs
