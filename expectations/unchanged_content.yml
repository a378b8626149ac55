about: A candidate has the same content in both arms.
applies_if: from comparison_verdicts where design != 'system'
observed_if: from proof_checks where check_name = 'hash' and branch is null and status != 'not_observed'
query: |
  select min(comparison_id) as comparison_id, topic_id, check_name, status
  from proof_checks
  where check_name in ('hash') and branch is null and status != 'not_observed'
  group by all
  order by all
expectations:
  - type: expect_column_values_to_be_in_set
    kwargs: {column: status, value_set: [pass, shared]}
