models:
  - name: arm_scores
    description: >-
      One row per arm and measure: the macro average, with its 95% t interval.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [arm_id, measure]}}
    columns:
      - {name: arm_id, description: "{{ doc('rankpack_arm_id') }}"}
      - {name: measure, description: "{{ doc('rankpack_measure') }}"}
      - {name: value, description: "{{ doc('rankpack_value') }}"}
      - {name: topics, description: "{{ doc('rankpack_topics') }}"}
      - name: ci_low
        description: Lower end of the mean's 95% t interval; null for sums, GMAP, one topic or no variance.
      - name: ci_high
        description: Upper end of that interval.
      - {name: branch, description: "{{ doc('rankpack_branch') }}"}
      - name: weighted_value
        description: The mean by the topics' weights; null without them, and for a count or GMAP.
