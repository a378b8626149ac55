models:
  - name: gate_results
    description: >-
      One row per gate and limit that it sets, read in the measure's better direction.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [comparison_id, measure, criterion]}}
    columns:
      - {name: comparison_id, description: "{{ doc('rankpack_comparison_id') }}"}
      - {name: measure, description: "{{ doc('rankpack_measure') }}"}
      - name: criterion
        description: "`min_gain`, `max_topic_loss`, `max_p`, `not_worse` or `margin`."
      - name: threshold
        description: The limit; 1 for `not_worse`.
      - name: observed
        description: What was held against it; null if it could not be evaluated.
      - name: met
        description: Whether the limit is kept.
      - name: detail
        description: Why, in words.
