about: Of order, rule and budget only the design's own differs, and costs and clusters do not.
applies_if: from proof_checks where check_name in ('order', 'rule', 'budget')
query: |
  select min(comparison_id) as comparison_id, topic_id, check_name, status
  from proof_checks
  where check_name in ('order', 'rule', 'budget', 'cost', 'cluster') and branch is null and status != 'not_observed'
  group by all
  order by all
expectations:
  - type: expect_column_values_to_be_in_set
    kwargs: {column: status, value_set: [pass, shared]}
