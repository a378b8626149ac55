models:
  - name: key_findings
    description: >-
      One row per valid declared comparison and measure that its conclusion states, with how it
      moved.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [comparison_id, measure]}}
    columns:
      - {name: comparison_id, description: "{{ doc('rankpack_comparison_id') }}"}
      - {name: measure, description: "{{ doc('rankpack_measure') }}"}
      - name: result_no
        description: Its place in the conclusion; 1 leads.
      - name: caution
        description: The finding's reason, as a sentence; else null.
      - name: movement
        description: Its finding, as in findings.
      - name: is_perfect
        description: Whether the measure is an nDCG that the treatment brings to 1 in every topic.
