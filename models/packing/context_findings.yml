models:
  - name: context_findings
    description: >-
      One row per breach of a declared arm's packing contract: a context over its budget, or a
      passage packed from outside the pool.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [arm_id, topic_id, finding, candidate_id]}}
    columns:
      - {name: arm_id, description: "{{ doc('rankpack_arm_id') }}"}
      - {name: topic_id, description: "{{ doc('rankpack_topic_id') }}"}
      - name: finding
        description: "`over_budget` or `outside_pool`."
      - name: candidate_id
        description: The passage from outside the pool; null for an overrun.
      - name: detail
        description: The finding, in words.
