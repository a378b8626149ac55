models:
  - name: proof_checks
    description: >-
      One row per comparison, topic and check that its design asks for.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [comparison_id, topic_id, check_name]}}
    columns:
      - {name: comparison_id, description: "{{ doc('rankpack_comparison_id') }}"}
      - {name: topic_id, description: "{{ doc('rankpack_topic_id') }}"}
      - {name: check_name, description: "{{ doc('rankpack_check_name') }}"}
      - name: status
        description: "`fail`, `not_observed`, `shared` or `pass`."
      - {name: branch, description: "{{ doc('rankpack_branch') }}"}
