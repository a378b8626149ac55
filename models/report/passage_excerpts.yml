models:
  - name: passage_excerpts
    description: >-
      One row per version of candidates, detailed topic and shown passage that has text.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [version, topic_id, candidate_id]}}
    columns:
      - {name: version, description: "{{ doc('rankpack_version') }}"}
      - {name: topic_id, description: "{{ doc('rankpack_topic_id') }}"}
      - {name: candidate_id, description: "{{ doc('rankpack_candidate_id') }}"}
      - name: excerpt
        description: The start of its text.
