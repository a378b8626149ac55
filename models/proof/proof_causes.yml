models:
  - name: proof_causes
    description: >-
      One row per invalid declared comparison and likely cause, with how to mend it.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [comparison_id, cause, explanation]}}
    columns:
      - {name: comparison_id, description: "{{ doc('rankpack_comparison_id') }}"}
      - name: cause
        description: "`missing_topic`, `other_depth`, `lists_top_only`, `tie_at_cut`, `other_pool`, or the name of the failed check."
      - {name: topics, description: "{{ doc('rankpack_topics') }}"}
      - name: examples
        description: The first few of those topics.
      - name: depth
        description: For `other_depth`, the depth at which the pools agree.
      - name: explanation
        description: The cause, in a sentence.
      - name: remedy
        description: How to mend it.
