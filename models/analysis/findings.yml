models:
  - name: findings
    description: >-
      One row per valid comparison and measure: what the difference amounts to. Conclusions,
      sensitivity, gates, the terminal and the reports all read it.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [comparison_id, measure]}}
    columns:
      - {name: comparison_id, description: "{{ doc('rankpack_comparison_id') }}"}
      - {name: measure, description: "{{ doc('rankpack_measure') }}"}
      - name: finding
        description: "`level`, `oracle`, `unclear`, `rose` or `fell`."
      - name: delta
        description: Treatment minus baseline; with an audit, the audited estimate.
      - name: ci_low
        description: "Lower end of its 95% interval: the deciding test's own, or else the paired t's."
      - name: ci_high
        description: Upper end of that interval.
      - name: p_adjusted
        description: The deciding test's, after the correction for many comparisons.
      - name: sentence
        description: The finding in words, with its numbers.
      - {name: branch, description: "{{ doc('rankpack_branch') }}"}
      - name: detectable
        description: The least true mean delta that these topics would show 80% of the time, before any correction.
      - name: topics_needed
        description: The topics that would so show the delta seen, to within one; null if it is zero, or audited.
      - name: brief
        description: The finding in a few words.
      - name: reason
        description: Why it is unclear, where the numbers do not make that plain; else null.
      - name: test
        description: The test that decides.
      - name: direction
        description: "The way that this test points: 1 up, -1 down, 0 neither."
