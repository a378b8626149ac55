models:
  - name: audited_deltas
    description: >-
      One row per valid declared comparison, audit and ranking measure but GMAP: the base labels'
      delta, corrected by trusted labels on a random few topics.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [comparison_id, version, measure]}}
    columns:
      - name: comparison_id
        description: The declared comparison.
      - name: version
        description: The audit.
      - {name: measure, description: "{{ doc('rankpack_measure') }}"}
      - name: audited
        description: The topics that it judges.
      - name: model_delta
        description: The delta by the base labels alone.
      - name: delta
        description: The corrected estimate.
      - name: ci_low
        description: Lower end of its 95% interval; null if the audited topics' deltas do not vary.
      - name: ci_high
        description: Upper end of that interval.
