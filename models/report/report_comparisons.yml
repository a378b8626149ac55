models:
  - name: report_comparisons
    description: >-
      One row per declared comparison, in the order in which the report tells them.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [comparison_id]}}
    columns:
      - {name: comparison_id, description: "{{ doc('rankpack_comparison_id') }}"}
      - name: baseline
        description: The arm that is compared against.
      - name: treatment
        description: The arm that is compared with it.
      - name: place
        description: From 1. Invalid ones come first and sweeps' last; of more than 20, the gated ones and those of the best arms lead.
      - name: detailed
        description: Whether the report gives its proof, plots and topics, as it does for the first 20.
