models:
  - name: topic_set
    description: >-
      One row per topic that is scored: those with a base judgment, narrowed to `topics` if it
      exists.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [topic_id]}}
    columns:
      - {name: topic_id, description: "{{ doc('rankpack_topic_id') }}"}
      - name: query
        description: The topic's query, if given.
      - {name: slice, description: "{{ doc('rankpack_slice') }}"}
      - name: fold
        description: Its fold in a sweep, where topics gives one.
      - name: weight
        description: Its weight, such as its traffic, where topics gives one.
