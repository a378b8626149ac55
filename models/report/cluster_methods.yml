models:
  - name: cluster_methods
    description: >-
      One row per version of clusters in which any was inferred, with the methods that inferred
      them.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [version]}}
    columns:
      - {name: version, description: "{{ doc('rankpack_version') }}"}
      - name: methods
        description: The first few methods, in words.
