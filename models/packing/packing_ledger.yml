models:
  - name: packing_ledger
    description: >-
      One row per detailed packing arm, topic and candidate in the pool or the context: whether it
      was packed, and if not, why.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [arm_id, topic_id, candidate_id]}}
    columns:
      - {name: arm_id, description: "{{ doc('rankpack_arm_id') }}"}
      - {name: topic_id, description: "{{ doc('rankpack_topic_id') }}"}
      - {name: candidate_id, description: "{{ doc('rankpack_candidate_id') }}"}
      - name: rank
        description: Its rank in the pool; null for an observed passage from outside it.
      - name: cost
        description: Its cost; in an observed context, the logged one.
      - {name: gain, description: "{{ doc('rankpack_gain') }}"}
      - name: claims
        description: The claims that it supports; for a clip, those kept.
      - name: origin_cluster
        description: Its cluster; null for one of its own.
      - name: selected
        description: Whether it was packed.
      - name: position
        description: Its place in the context, from 1.
      - name: start_offset
        description: Where it starts in the context, in units of cost, from 0.
      - name: end_offset
        description: Where it ends in the context.
      - name: reason
        description: >-
          Null if selected, else `below_score`, `over_count`, `not_in_context`, `after_stop`, `no_new_claim`,
          `adds_nothing`, `redundant` or `over_budget`.
      - name: redundant_with
        description: The best-ranked packed passage above it in its cluster.
      - name: clip_start
        description: In an observed context, the first character of the passage that was packed.
      - name: clip_end
        description: In an observed context, the character before which the clip ends.
      - {name: branch, description: "{{ doc('rankpack_branch') }}"}
