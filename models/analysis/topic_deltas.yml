models:
  - name: topic_deltas
    description: >-
      One row per valid comparison, topic and measure that both arms have.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [comparison_id, topic_id, measure]}}
    columns:
      - {name: comparison_id, description: "{{ doc('rankpack_comparison_id') }}"}
      - {name: topic_id, description: "{{ doc('rankpack_topic_id') }}"}
      - {name: measure, description: "{{ doc('rankpack_measure') }}"}
      - {name: baseline, description: "{{ doc('rankpack_baseline') }}"}
      - {name: treatment, description: "{{ doc('rankpack_treatment') }}"}
      - {name: delta, description: "{{ doc('rankpack_delta') }}"}
      - name: outcome
        description: "`gain`, `unchanged` or `regression`; for Cost, `changed` or `unchanged`."
      - {name: evidence, description: "{{ doc('rankpack_evidence') }}"}
      - {name: branch, description: "{{ doc('rankpack_branch') }}"}
