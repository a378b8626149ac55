models:
  - name: dcg_steps
    description: >-
      One row per declared arm, detailed topic and rank in the top k: what that position adds to
      DCG.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [arm_id, topic_id, rank]}}
    columns:
      - {name: arm_id, description: "{{ doc('rankpack_arm_id') }}"}
      - {name: topic_id, description: "{{ doc('rankpack_topic_id') }}"}
      - name: rank
        description: The position, from 1.
      - {name: candidate_id, description: "{{ doc('rankpack_candidate_id') }}"}
      - {name: gain, description: "{{ doc('rankpack_gain') }}"}
      - name: worth
        description: The gain as the primary measure counts it if that is a DCG, else linear; never below 0.
      - name: discount
        description: log2(rank + 1).
      - name: adds
        description: worth / discount.
      - name: dcg
        description: The sum of `adds` down to this rank.
