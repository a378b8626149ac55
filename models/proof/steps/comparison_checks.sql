-- One row per comparison and check: the factor that it watches, and whether the design holds that fixed.
with checks as {{ rows_of(['check_no', 'check_name', 'factor', 'for_packing', 'held_by'], [
    (1, 'unique', 'uniqueness', false, 'reranking packing budget system'),
    (2, 'ids', 'pool', false, 'reranking packing budget'),
    (3, 'count', 'pool size', false, 'reranking packing budget'),
    (4, 'hash', 'content', false, 'reranking packing budget'),
    (5, 'gain', 'labels', false, 'reranking packing budget system'),
    (6, 'claims', 'claims', false, 'reranking packing budget system'),
    (7, 'order', 'order', false, 'packing budget'),
    (8, 'rule', 'rule', true, 'reranking budget'),
    (9, 'budget', 'budget', true, 'reranking packing'),
    (10, 'cost', 'costs', true, 'reranking packing budget'),
    (11, 'cluster', 'clusters', true, 'reranking packing budget'),
]) }}

select
    comparisons.comparison_id, checks.check_no, checks.check_name, checks.factor,
    array_contains({{ split('checks.held_by', ' ') }}, comparisons.design) as is_held
from {{ ref('rankpack', 'study_comparisons') }} as comparisons
cross join checks
where comparisons.packs or comparisons.design in ('packing', 'budget') or not checks.for_packing
