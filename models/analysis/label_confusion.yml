models:
  - name: label_confusion
    description: >-
      One row per named version, base gain and gain that the version itself gives the same topic and
      candidate.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [version, base_gain, gain]}}
    columns:
      - name: version
        description: The named version.
      - name: base_gain
        description: The gain in the base labels.
      - name: gain
        description: The gain in this version.
      - name: pairs
        description: Topic and candidate pairs so judged.
