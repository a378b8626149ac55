models:
  - name: proof_violations
    description: >-
      One row per thing that fails a check, down to the candidate where there is one.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [comparison_id, topic_id, check_name, candidate_id, field]}}
    columns:
      - {name: comparison_id, description: "{{ doc('rankpack_comparison_id') }}"}
      - {name: topic_id, description: "{{ doc('rankpack_topic_id') }}"}
      - {name: check_name, description: "{{ doc('rankpack_check_name') }}"}
      - name: candidate_id
        description: The candidate; null where the whole topic or a claim differs.
      - name: baseline_value
        description: What the baseline has; null if nothing. For an edited label, the gain that the run recorded.
      - name: treatment_value
        description: What the treatment has; null if nothing. For an edited label, the gain now.
      - name: field
        description: What the two values are, such as `rank` or `text`.
      - {name: branch, description: "{{ doc('rankpack_branch') }}"}
