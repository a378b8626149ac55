models:
  - name: slice_deltas
    description: >-
      One row per valid comparison, slice and measure.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [comparison_id, slice, measure]}}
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
