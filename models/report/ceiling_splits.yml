models:
  - name: ceiling_splits
    description: >-
      One row per arm with a coverage ceiling: where its claim weight went, as macro averages that
      add up to 1.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [arm_id]}}
    columns:
      - {name: arm_id, description: "{{ doc('rankpack_arm_id') }}"}
      - name: coverage
        description: The share that the arm covered.
      - name: lost_by_rule
        description: The share that the best choice within the budget would have added.
      - name: cannot_fit
        description: The share that is in the pool but beyond the budget.
      - name: absent_from_pool
        description: The share that nothing in the pool supports.
      - {name: topics, description: "{{ doc('rankpack_topics') }}"}
      - {name: branch, description: "{{ doc('rankpack_branch') }}"}
      - name: best_low
        description: The mean of the best coverage found. The three shares are measured against it.
      - name: best_high
        description: A mean that no choice of passages exceeds. It equals best_low where every topic is proven.
      - name: unproven
        description: Topics whose ceiling is only a range. With any, the arm has no `BestCoverage`.
      - name: sentence
        description: The range in words; null where every topic is proven.
