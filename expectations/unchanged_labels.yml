about: Both arms are scored on the same gains and claims, as the runs recorded them.
applies_if: from comparison_verdicts
# A digest cannot show a gain that was edited after a run recorded it, or a claim that was reworded.
query: |
  select min(comparison_id) as comparison_id, topic_id, baseline_labels, treatment_labels,
    coalesce(edits, 0) as edits
  from topic_proofs
  left join (
    select comparison_id, topic_id, count(*) as edits from proof_violations
    where check_name in ('gain', 'claims') group by all
  ) using (comparison_id, topic_id)
  group by all
  order by all
expectations:
  - type: expect_column_pair_values_to_be_equal
    kwargs: {column_A: baseline_labels, column_B: treatment_labels}
  - type: expect_column_values_to_be_in_set
    kwargs: {column: edits, value_set: [0]}
