models:
  - name: unmatched_runs
    description: >-
      One row per run with an arm whose pools hold no judged candidate at all. Most likely the run
      and the judgments spell their ids differently.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [run_id]}}
    columns:
      - {name: run_id, description: "{{ doc('rankpack_run_id') }}"}
