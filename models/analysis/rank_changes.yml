models:
  - name: rank_changes
    description: >-
      One row per valid comparison, topic and candidate in the top k of either arm.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [comparison_id, topic_id, candidate_id]}}
    columns:
      - {name: comparison_id, description: "{{ doc('rankpack_comparison_id') }}"}
      - {name: topic_id, description: "{{ doc('rankpack_topic_id') }}"}
      - {name: candidate_id, description: "{{ doc('rankpack_candidate_id') }}"}
      - {name: gain, description: "{{ doc('rankpack_gain') }}"}
      - name: baseline_rank
        description: Its rank in the baseline; null outside that pool.
      - name: treatment_rank
        description: Its rank in the treatment; null outside that pool.
      - {name: branch, description: "{{ doc('rankpack_branch') }}"}
