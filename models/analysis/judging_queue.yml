models:
  - name: judging_queue
    description: >-
      One row per missing label that bears on a range in unjudged_ranges. The judging sheet follows
      its influence.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [topic_id, candidate_id, claim_id]}}
    columns:
      - {name: topic_id, description: "{{ doc('rankpack_topic_id') }}"}
      - {name: candidate_id, description: "{{ doc('rankpack_candidate_id') }}"}
      - name: claim_id
        description: The claim that it may support; null where its gain is what is missing.
      - name: influence
        description: An estimate of the furthest that this one label can move a declared comparison's mean delta.
