models:
  - name: comparison_scores
    description: >-
      One row per valid comparison and measure, over the topics that both arms have.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [comparison_id, measure]}}
    columns:
      - {name: comparison_id, description: "{{ doc('rankpack_comparison_id') }}"}
      - {name: measure, description: "{{ doc('rankpack_measure') }}"}
      - {name: baseline, description: "{{ doc('rankpack_baseline') }}"}
      - {name: treatment, description: "{{ doc('rankpack_treatment') }}"}
      - {name: delta, description: "{{ doc('rankpack_delta') }}"}
      - {name: gains, description: "{{ doc('rankpack_gains') }}"}
      - {name: unchanged, description: "{{ doc('rankpack_unchanged') }}"}
      - {name: regressions, description: "{{ doc('rankpack_regressions') }}"}
      - {name: topics, description: "{{ doc('rankpack_topics') }}"}
      - name: worst_topic_id
        description: The topic that regressed most; null if none did.
      - name: worst_delta
        description: That topic's delta.
      - {name: evidence, description: "{{ doc('rankpack_evidence') }}"}
      - {name: branch, description: "{{ doc('rankpack_branch') }}"}
      - name: weighted_delta
        description: The mean delta by the topics' weights; null without them, and for a count or GMAP.
