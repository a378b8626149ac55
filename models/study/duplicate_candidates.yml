models:
  - name: duplicate_candidates
    description: >-
      One row per candidate that a run lists more than once in a scored topic.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [run_id, topic_id, candidate_id]}}
    columns:
      - {name: run_id, description: "{{ doc('rankpack_run_id') }}"}
      - {name: topic_id, description: "{{ doc('rankpack_topic_id') }}"}
      - {name: candidate_id, description: "{{ doc('rankpack_candidate_id') }}"}
      - name: times
        description: How often it is listed.
