models:
  - name: citation_checks
    description: >-
      One row per arm with citations, topic and question.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [arm_id, topic_id, question]}}
    columns:
      - {name: arm_id, description: "{{ doc('rankpack_arm_id') }}"}
      - {name: topic_id, description: "{{ doc('rankpack_topic_id') }}"}
      - name: question
        description: "`source_shown`, `source_supports_claim`, `answer_claims_covered` or `source_fit`."
      - name: answer
        description: "`yes`, `no` or `unknown`."
      - name: met
        description: How many of the things examined hold.
      - name: examined
        description: Citations examined; for `answer_claims_covered`, the answer's claims.
