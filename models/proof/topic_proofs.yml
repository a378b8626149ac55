models:
  - name: topic_proofs
    description: >-
      One row per declared comparison and topic: what each side holds, for the suites to compare.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [comparison_id, topic_id]}}
    columns:
      - name: comparison_id
        description: The declared comparison.
      - {name: topic_id, description: "{{ doc('rankpack_topic_id') }}"}
      - name: baseline_size
        description: The candidates in the baseline's pool.
      - name: treatment_size
        description: The candidates in the treatment's pool.
      - name: baseline_digest
        description: A digest of the baseline's pool, in any order. It means nothing outside this result.
      - name: treatment_digest
        description: The same of the treatment's.
      - name: baseline_labels
        description: A digest of the baseline's gains, claims and supports; or their version, where both arms read one.
      - name: treatment_labels
        description: The same of the treatment's.
