models:
  - name: slice_deltas
    description: >-
      One row per valid comparison, dimension, slice and measure.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [comparison_id, dimension, slice, measure]}}
    columns:
      - {name: comparison_id, description: "{{ doc('rankpack_comparison_id') }}"}
      - {name: slice, description: "{{ doc('rankpack_slice') }}"}
      - {name: measure, description: "{{ doc('rankpack_measure') }}"}
      - {name: baseline, description: "{{ doc('rankpack_baseline') }}"}
      - {name: treatment, description: "{{ doc('rankpack_treatment') }}"}
      - {name: delta, description: "{{ doc('rankpack_delta') }}"}
      - {name: gains, description: "{{ doc('rankpack_gains') }}"}
      - {name: unchanged, description: "{{ doc('rankpack_unchanged') }}"}
      - {name: regressions, description: "{{ doc('rankpack_regressions') }}"}
      - {name: topics, description: "{{ doc('rankpack_topics') }}"}
      - {name: evidence, description: "{{ doc('rankpack_evidence') }}"}
      - {name: branch, description: "{{ doc('rankpack_branch') }}"}
      - name: dimension
        description: "The way of slicing: `slice` for topics.slice, else as in slices."
      - name: ci_low
        description: Lower end of the delta's 95% t interval. It does not allow for looking at many slices.
      - name: ci_high
        description: Upper end of that interval.
