-- Exactly one row: the first measure, whose cutoff is k and whose idea of relevant the diagnosis uses.
select measure, coalesce(cutoff, 10) as k, rel
from {{ ref('rankpack', 'ranking_measures') }}
where measure_no = 1
