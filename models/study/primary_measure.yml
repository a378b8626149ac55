models:
  - name: primary_measure
    description: >-
      Exactly one row: the first measure, whose cutoff is k and whose idea of relevant the diagnosis
      uses.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [measure]}}
    columns:
      - {name: measure, description: "{{ doc('rankpack_measure') }}"}
      - name: k
        description: Its cutoff, or 10 if it has none.
      - name: rel
        description: The least gain that is relevant; null for any above 0.
