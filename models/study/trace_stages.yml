models:
  - name: trace_stages
    description: >-
      One row per stage at which evidence can first be lost, from nearest to furthest.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [stage]}}
    columns:
      - name: stage_no
        description: From nearest to furthest, from 1.
      - name: stage
        description: A value of `first_loss`.
      - name: reading
        description: What it means.
