models:
  - name: significance
    description: >-
      One row per valid comparison, measure and test.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [comparison_id, measure, test]}}
    columns:
      - {name: comparison_id, description: "{{ doc('rankpack_comparison_id') }}"}
      - {name: measure, description: "{{ doc('rankpack_measure') }}"}
      - name: test
        description: "`t`, `randomization`, `bootstrap` or `wilcoxon`."
      - name: p_value
        description: Two-sided; null with fewer than two topics or no variance.
      - name: p_adjusted
        description: Holm's, over the declared comparisons of this measure.
      - name: ci_low
        description: Lower end of the delta's 95% interval, for `t` and `bootstrap`.
      - name: ci_high
        description: Upper end of that interval.
      - name: decides
        description: Whether gates and conclusions read this test.
      - {name: branch, description: "{{ doc('rankpack_branch') }}"}
