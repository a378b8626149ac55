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
        description: "`t`, `randomization`, `bootstrap`, `wilcoxon` or `tukey`; or `audit <version>` for an audited delta."
      - name: p_value
        description: Two-sided; null with one topic, or where no topic changed.
      - name: p_adjusted
        description: By the study's correction, over this measure's declared comparisons in one family.
      - name: ci_low
        description: Lower end of the delta's 95% interval, for `t` and `bootstrap`.
      - name: ci_high
        description: Upper end of that interval.
      - name: decides
        description: Whether findings and gates read this test.
      - {name: branch, description: "{{ doc('rankpack_branch') }}"}
      - name: direction
        description: "The way that the test points: 1 up, -1 down, 0 neither. Wilcoxon's can go against the mean."
      - name: family_size
        description: The comparisons that are corrected together.
