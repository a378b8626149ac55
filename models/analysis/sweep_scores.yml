models:
  - name: sweep_scores
    description: >-
      One row per arm of a sweep: its mean objective and cost.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [sweep, arm_id]}}
    columns:
      - name: sweep
        description: The sweep's name.
      - {name: arm_id, description: "{{ doc('rankpack_arm_id') }}"}
      - name: value
        description: Its mean objective.
      - name: cost
        description: Its mean cost; null if it does not pack.
      - name: reads_labels
        description: Whether it chooses by the claims that it is scored on. It is then a limit, and never chosen.
      - name: on_frontier
        description: Whether it reads no labels, and no such arm with this objective is as good on value and cost and better on one.
      - name: measure
        description: The objective.
      - {name: run_id, description: "{{ doc('rankpack_run_id') }}"}
      - {name: budget, description: "{{ doc('rankpack_budget') }}"}
      - name: setting
        description: The arm in words.
      - name: ceiling
        description: Its `BestCoverage`, if the objective is `Coverage` and that is proven.
