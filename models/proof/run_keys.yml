models:
  - name: run_keys
    description: >-
      One row per run that an arm uses and scored topic that it lists.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [run_id, topic_id]}}
    columns:
      - {name: run_id, description: "{{ doc('rankpack_run_id') }}"}
      - {name: topic_id, description: "{{ doc('rankpack_topic_id') }}"}
      - name: listed
        description: Its rows.
      - name: candidates
        description: The distinct candidates among them.
