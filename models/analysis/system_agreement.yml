models:
  - name: system_agreement
    description: >-
      One row per named version with gains and ranking measure: whether it orders the declared arms
      as the base labels do.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [version, measure]}}
    columns:
      - name: version
        description: The named version.
      - {name: measure, description: "{{ doc('rankpack_measure') }}"}
      - name: arms
        description: The declared arms that read the base labels.
      - name: tau
        description: Kendall's tau-b between their means under base and under the version; null if either ties them all.
      - name: swaps
        description: The pairs of arms that change places.
      - name: sentence
        description: This in words.
