models:
  - name: unmatched_rows
    description: >-
      One row per input table with rows that name a topic or candidate which no run lists, and so
      count for nothing.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [input_table]}}
    columns:
      - name: input_table
        description: The table.
      - name: given
        description: Its rows.
      - name: unmatched
        description: Those that match nothing.
      - name: example
        description: The key of one.
      - name: near_misses
        description: Ids that would match but for case, leading zeros or Unicode form.
      - name: near_miss
        description: One of those, beside the run's spelling.
      - name: is_unusable
        description: Whether the whole table matches nothing, which stops the study.
      - name: sentence
        description: All this in words.
