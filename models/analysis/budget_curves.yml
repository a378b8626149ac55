models:
  - name: budget_curves
    description: >-
      One row per point of a curve: detailed arms that differ only in budget form a series.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [arm_id, measure]}}
    columns:
      - name: series
        description: The curve's name.
      - {name: run_id, description: "{{ doc('rankpack_run_id') }}"}
      - {name: depth, description: "{{ doc('rankpack_depth') }}"}
      - {name: version, description: "{{ doc('rankpack_version') }}"}
      - {name: rule, description: "{{ doc('rankpack_rule') }}"}
      - {name: budget, description: "{{ doc('rankpack_budget') }}"}
      - {name: arm_id, description: "{{ doc('rankpack_arm_id') }}"}
      - {name: measure, description: "{{ doc('rankpack_measure') }}"}
      - {name: value, description: "{{ doc('rankpack_value') }}"}
      - {name: topics, description: "{{ doc('rankpack_topics') }}"}
      - {name: branch, description: "{{ doc('rankpack_branch') }}"}
