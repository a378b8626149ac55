models:
  - name: slice_scores
    description: >-
      One row per arm, slice and measure.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [arm_id, slice, measure]}}
    columns:
      - {name: arm_id, description: "{{ doc('rankpack_arm_id') }}"}
      - {name: slice, description: "{{ doc('rankpack_slice') }}"}
      - {name: measure, description: "{{ doc('rankpack_measure') }}"}
      - {name: value, description: "{{ doc('rankpack_value') }}"}
      - {name: topics, description: "{{ doc('rankpack_topics') }}"}
      - {name: branch, description: "{{ doc('rankpack_branch') }}"}
