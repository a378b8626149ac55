models:
  - name: topic_scores
    description: >-
      One row per arm, topic and measure.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [arm_id, topic_id, measure]}}
    columns:
      - {name: arm_id, description: "{{ doc('rankpack_arm_id') }}"}
      - {name: topic_id, description: "{{ doc('rankpack_topic_id') }}"}
      - {name: measure, description: "{{ doc('rankpack_measure') }}"}
      - name: value
        description: The measure on this topic.
      - {name: branch, description: "{{ doc('rankpack_branch') }}"}
