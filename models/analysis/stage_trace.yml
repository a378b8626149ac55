models:
  - name: stage_trace
    description: >-
      One row per arm, topic and relevant candidate or claim: the stage where it was first lost.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [arm_id, topic_id, evidence_kind, evidence_id]}}
    columns:
      - {name: arm_id, description: "{{ doc('rankpack_arm_id') }}"}
      - {name: topic_id, description: "{{ doc('rankpack_topic_id') }}"}
      - name: evidence_kind
        description: "`candidate` or `claim`."
      - name: evidence_id
        description: Its id.
      - name: first_loss
        description: The stage at which it was first lost, or last seen.
      - {name: branch, description: "{{ doc('rankpack_branch') }}"}
      - name: lost_by
        description: >-
          What kept it from the context: `pool`, `budget`, `rule` or `clip`; where nothing is packed, from
          the top k: `pool`, `order` or `cutoff`. Null if it got there.
      - name: candidate_id
        description: The candidate itself, or the passage that took the claim furthest; null if none is in the pool.
