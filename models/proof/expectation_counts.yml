models:
  - name: expectation_counts
    description: >-
      One row per thing that the suites in expectations/ cover: a declared comparison's check, a
      run's uniqueness, or a packing arm's contexts.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [subject_kind, subject, check_name]}}
    columns:
      - name: subject_kind
        description: "`comparison`, `run` or `arm`."
      - name: subject
        description: Its id.
      - name: check_name
        description: A proof check, `over_budget` or `outside_pool`.
      - name: examined
        description: Topics that were checked.
      - name: failed
        description: Topics that failed.
