models:
  - name: unjudged_ranges
    description: >-
      One row per valid declared comparison and its lead measure, and Coverage: where the mean delta
      could go once the missing labels are settled.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [comparison_id, measure]}}
    columns:
      - name: comparison_id
        description: The declared comparison, or that of a sweep's best packer with its baseline, on all topics.
      - {name: measure, description: "{{ doc('rankpack_measure') }}"}
      - name: open
        description: The missing labels that bear on it.
      - name: low
        description: The mean delta if they go the baseline's way.
      - name: high
        description: The mean delta if they go the treatment's way.
      - name: can_reverse
        description: Whether labels are missing and the range reaches zero or crosses it.
      - name: sentence
        description: This in words.
      - name: is_bounded
        description: False where labels are missing and the measure passes over unjudged passages. A label of 0 could then take the change outside the range.
