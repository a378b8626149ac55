models:
  - name: study_measures
    description: >-
      One row per measure, of rankings or of contexts, with how to read it.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [measure]}}
    columns:
      - {name: measure, description: "{{ doc('rankpack_measure') }}"}
      - name: measure_no
        description: Its place in reports; 1 is the primary measure.
      - name: kind
        description: "`ranking` or `context`."
      - name: better
        description: 1 if higher is better, -1 if lower is, 0 if neither.
      - name: summary
        description: "How topics combine: `mean`, `sum` or `geometric`."
      - name: cutoff
        description: The last rank that it reads; null for all.
      - name: rel
        description: The least gain that is relevant; null for any above 0.
      - name: dcg
        description: "`log2` for linear gain, `exp-log2` for 2^g - 1; null outside the DCG families."
      - name: judged_only
        description: Whether unjudged candidates are removed first.
      - name: convention
        description: The choices behind its value, in words.
      - name: formula
        description: How it is computed.
      - name: reading
        description: What it means, in plain words.
      - name: blind_spot
        description: What it cannot show.
      - name: in_brief
        description: Whether the terminal summary and `report.md` show its means.
