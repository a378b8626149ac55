models:
  - name: leaderboard
    description: >-
      One row per measure and declared arm that reads no labels. An arm that is only in a sweep has no rows, nor has Cost: neither more nor
      less is better.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [measure, arm_id]}}
    columns:
      - {name: measure, description: "{{ doc('rankpack_measure') }}"}
      - name: arm_id
        description: The declared arm.
      - name: place
        description: Its place, from 1; arms that are equal at nine decimals share one.
      - name: value
        description: Its macro average.
      - name: beats
        description: The arms against which a valid comparison finds it better.
      - name: tied_with_best
        description: True for the best, and where a comparison with the best is `unclear` or `level`; null where there is none.
