models:
  - name: depth_curves
    description: >-
      One row per declared arm with a first stage, and measure: a reranker's quality at that depth.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [arm_id, measure]}}
    columns:
      - {name: arm_id, description: "{{ doc('rankpack_arm_id') }}"}
      - {name: measure, description: "{{ doc('rankpack_measure') }}"}
      - name: run_id
        description: The reranker's run.
      - name: first_stage
        description: The run whose candidates it reorders.
      - name: depth
        description: How many of those it reorders; null for all.
      - {name: value, description: "{{ doc('rankpack_value') }}"}
      - name: ci_low
        description: As in arm_scores.
      - name: ci_high
        description: As in arm_scores.
      - name: inferred
        description: True unless the run's card says `pointwise`. Another reranker may order fewer candidates otherwise.
