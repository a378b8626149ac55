models:
  - name: compared_ranks
    description: >-
      One row per compared ranking, version of the gains, topic and pool candidate that it or
      another has in its top k. `rank_changes` is a view of it.
    data_tests:
      - rankpack.unique_key:
          arguments: {columns: [ranking_id, gains_version, topic_id, candidate_id, rank]}
    columns:
      - name: ranking_id
        description: As in `study_arms`.
      - name: gains_version
        description: As in `study_arms`.
      - {name: topic_id, description: "{{ doc('rankpack_topic_id') }}"}
      - {name: candidate_id, description: "{{ doc('rankpack_candidate_id') }}"}
      - name: rank
        description: Its rank in the pool.
      - {name: gain, description: "{{ doc('rankpack_gain') }}"}
      - name: in_top
        description: Whether this ranking has it in its top k.
