about: Compared arms hold the same candidates in every topic.
applies_if: from comparison_verdicts where design != 'system'
observed_if: from proof_checks where check_name in ('ids') and status != 'not_observed'
# A treatment that lists only its top n has no pool to compare, but must add nothing to the baseline's.
query: |
  select comparison_id, topic_id,
    baseline_size, if(listed_top is null, treatment_size, baseline_size) as treatment_size,
    baseline_digest, if(listed_top is null, treatment_digest, baseline_digest) as treatment_digest,
    (status = 'fail')::int as differs_row_by_row
  from topic_proofs
  join comparison_verdicts using (comparison_id)
  join (from proof_checks where check_name = 'ids') using (comparison_id, topic_id)
  order by comparison_id, topic_id
expectations:
  - type: expect_column_pair_values_to_be_equal
    kwargs: {column_A: baseline_size, column_B: treatment_size}
  - type: expect_column_pair_values_to_be_equal
    kwargs: {column_A: baseline_digest, column_B: treatment_digest}
  - type: expect_column_values_to_be_in_set
    kwargs: {column: differs_row_by_row, value_set: [0]}
