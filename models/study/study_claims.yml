models:
  - name: study_claims
    description: >-
      One row per version of the claims, scored topic and claim.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [version, topic_id, claim_id]}}
    columns:
      - {name: version, description: "{{ doc('rankpack_version') }}"}
      - {name: topic_id, description: "{{ doc('rankpack_topic_id') }}"}
      - name: claim_id
        description: The claim.
      - name: weight
        description: Its weight in Coverage.
      - name: mandatory
        description: Whether Adequate needs it.
      - name: text
        description: Its wording, if given.
