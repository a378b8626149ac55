about: No run lists a candidate twice in one topic.
query: select run_id, topic_id, listed, candidates from run_keys order by run_id, topic_id
expectations:
  - type: expect_column_pair_values_to_be_equal
    kwargs: {column_A: listed, column_B: candidates}
