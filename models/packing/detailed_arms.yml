models:
  - name: detailed_arms
    description: >-
      One row per arm that gets a ledger, diagnoses and a trace. The others are only in a sweep, and
      get scores alone.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [arm_id]}}
    columns:
      - {name: arm_id, description: "{{ doc('rankpack_arm_id') }}"}
