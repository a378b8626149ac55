models:
  - name: pool_gains
    description: >-
      One row per reading (a ranking under a version) that is packed, topic and judged pool
      candidate.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [reading_id, topic_id, rank]}}
    columns:
      - name: reading_id
        description: The reading, as in `study_arms`.
      - {name: topic_id, description: "{{ doc('rankpack_topic_id') }}"}
      - name: rank
        description: The candidate's rank in the pool.
      - name: gain
        description: Its gain.
