models:
  - name: sweep_budgets
    description: >-
      One row per sweep on Coverage and run in it: the least budget at which the run reaches the
      baseline's coverage.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [sweep, run_id]}}
    columns:
      - name: sweep
        description: The sweep's name.
      - {name: run_id, description: "{{ doc('rankpack_run_id') }}"}
      - name: target
        description: The baseline's coverage.
      - name: least_budget
        description: The least budget at which the rule `prefix` reaches it on this run, exactly; null if none does.
      - name: tried_budget
        description: The least budget at which an arm of this run did, in any sweep and reading no labels.
      - name: tried_arm
        description: That arm.
      - name: sentence
        description: The same, in words.
