models:
  - name: topic_diagnoses
    description: >-
      One row per arm, topic and class of diagnosis.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [arm_id, topic_id, diagnosis]}}
    columns:
      - {name: arm_id, description: "{{ doc('rankpack_arm_id') }}"}
      - {name: topic_id, description: "{{ doc('rankpack_topic_id') }}"}
      - name: diagnosis
        description: One of the seven classes.
      - name: status
        description: "`yes`, `no` or `not_assessable`."
      - name: size
        description: In units of the primary measure, for candidate_miss, ordering_error and tie_instability.
      - name: evidence
        description: What was seen, in words.
      - {name: branch, description: "{{ doc('rankpack_branch') }}"}
