models:
  - name: packed_passages
    description: >-
      One row per detailed arm, topic and packed passage, with its span in the context, in units of
      cost.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [arm_id, topic_id, position]}}
    columns:
      - {name: arm_id, description: "{{ doc('rankpack_arm_id') }}"}
      - {name: topic_id, description: "{{ doc('rankpack_topic_id') }}"}
      - {name: candidate_id, description: "{{ doc('rankpack_candidate_id') }}"}
      - name: rank
        description: Its rank in the pool; null outside it.
      - name: position
        description: Its place in the context, from 1.
      - name: cost
        description: Its cost; in an observed context, the logged one.
      - {name: gain, description: "{{ doc('rankpack_gain') }}"}
      - name: origin_cluster
        description: Its cluster; null for one of its own.
      - name: claim_nos
        description: The claims that it brings, by their places among the topic's in order of id.
      - name: kept_claims
        description: In an observed context, the ids of those claims.
      - name: clip_start
        description: In an observed context, the first character of the passage that was packed.
      - name: clip_end
        description: In an observed context, the character before which the clip ends.
      - name: end_offset
        description: Where it ends in the context.
