models:
  - name: sensitivity
    description: >-
      One row per declared comparison, named version and measure that both have.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [comparison_id, version, measure]}}
    columns:
      - name: comparison_id
        description: The declared comparison.
      - name: version
        description: The named version.
      - name: kind
        description: "`representation` if it touches candidates or costs, else `label`."
      - {name: measure, description: "{{ doc('rankpack_measure') }}"}
      - name: base_delta
        description: The declared comparison's delta.
      - name: delta
        description: The delta under this version.
      - name: verdict
        description: "`holds`, `reverses`, `vanishes` or `appears`."
