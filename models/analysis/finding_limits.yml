models:
  - name: finding_limits
    description: >-
      One row per valid declared comparison and sentence that limits its key findings.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [comparison_id, sentence]}}
    columns:
      - {name: comparison_id, description: "{{ doc('rankpack_comparison_id') }}"}
      - name: limit_no
        description: Its place among the comparison's limits. Those under 10 weaken a key finding itself, and 1 is part of the headline.
      - name: sentence
        description: The limit, in words.
