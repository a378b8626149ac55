models:
  - name: packing_cards
    description: >-
      One row per declared packing arm: the unit of its costs, and its topics without claims.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [arm_id]}}
    columns:
      - {name: arm_id, description: "{{ doc('rankpack_arm_id') }}"}
      - name: unit
        description: The unit of its costs; null if not given.
      - name: claimless_topics
        description: Topics with no claims, where coverage is not observed and redundancy goes by cluster alone.
