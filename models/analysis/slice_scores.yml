models:
  - name: slice_scores
    description: >-
      One row per arm, dimension, slice and measure.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [arm_id, dimension, slice, measure]}}
    columns:
      - {name: arm_id, description: "{{ doc('rankpack_arm_id') }}"}
      - {name: slice, description: "{{ doc('rankpack_slice') }}"}
      - {name: measure, description: "{{ doc('rankpack_measure') }}"}
      - {name: value, description: "{{ doc('rankpack_value') }}"}
      - {name: topics, description: "{{ doc('rankpack_topics') }}"}
      - {name: branch, description: "{{ doc('rankpack_branch') }}"}
      - name: dimension
        description: "The way of slicing: `slice` for topics.slice, else as in slices."
