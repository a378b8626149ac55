models:
  - name: top_ranks
    description: >-
      One row per scoring, topic and pool candidate that it or another scoring has in its top k.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [scoring_id, topic_id, candidate_id]}}
    columns:
      - {name: scoring_id, description: "{{ doc('rankpack_work_id') }}"}
      - {name: topic_id, description: "{{ doc('rankpack_topic_id') }}"}
      - {name: candidate_id, description: "{{ doc('rankpack_candidate_id') }}"}
      - name: rank
        description: Its rank in the pool.
      - {name: gain, description: "{{ doc('rankpack_gain') }}"}
      - name: in_top
        description: Whether this scoring has it in its top k.
