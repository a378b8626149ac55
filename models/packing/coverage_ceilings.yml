models:
  - name: coverage_ceilings
    description: >-
      One row per detailed arm with a budget and topic with claims: the best coverage that there
      could be, passages that reach it, and where the rest of the claim weight went.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [arm_id, topic_id]}}
    columns:
      - {name: arm_id, description: "{{ doc('rankpack_arm_id') }}"}
      - {name: topic_id, description: "{{ doc('rankpack_topic_id') }}"}
      - name: coverage
        description: The share of claim weight that the arm covered.
      - name: best_coverage
        description: The most that any subset of the pool covers within the budget; if unproven, the most found.
      - name: best_candidates
        description: Passages that reach it.
      - name: method
        description: "`reached_by_a_rule`, `solved` or `unproven`."
      - name: absent_from_pool
        description: The share that nothing in the pool supports.
      - name: cannot_fit
        description: The share that is in the pool but beyond the budget.
      - name: lost_by_rule
        description: best_coverage minus coverage; below 0 only if an observed context broke its budget or its pool.
      - {name: branch, description: "{{ doc('rankpack_branch') }}"}
      - name: best_coverage_high
        description: What no subset exceeds. It is above best_coverage only where that is unproven.
