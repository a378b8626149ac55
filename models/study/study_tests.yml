models:
  - name: study_tests
    description: >-
      One row per significance test that was run.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [test]}}
    columns:
      - name: test
        description: "`t`, `randomization`, `bootstrap`, `wilcoxon` or `tukey`."
      - name: decides
        description: Whether findings and gates read this test.
      - name: correction
        description: "`holm`, `bh` or `none`."
      - name: resamples
        description: The least number drawn, for a test that draws any.
      - name: seed
        description: For those draws.
      - name: name
        description: The test, in words.
      - name: reading
        description: The test and its correction, in words.
