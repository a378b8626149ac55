models:
  - name: conclusions
    description: >-
      One row per declared comparison: what it found and what it cannot show, in six parts.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [comparison_id]}}
    columns:
      - name: comparison_id
        description: The declared comparison.
      - name: setting
        description: The setting and the unit.
      - name: fixed
        description: What was held fixed.
      - name: changed
        description: What was changed.
      - name: measurement
        description: The measure, its cutoff and its policy.
      - name: result
        description: The result by topic, and its limits.
      - name: not_evaluated
        description: The strongest unknown, and what was not evaluated.
      - name: headline
        description: "The result in one line: its lead finding, what could overturn that, and the context's Coverage and Cost."
      - name: lead_measure
        description: The measure that the result leads with.
      - name: proof
        description: What the proof showed and what it did not see, in a few words.
