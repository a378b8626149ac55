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
