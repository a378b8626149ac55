models:
  - name: report_topics
    description: >-
      One row per topic, in order of how much it needs a reader's eye.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [topic_id]}}
    columns:
      - {name: topic_id, description: "{{ doc('rankpack_topic_id') }}"}
      - name: place
        description: Its place in that order, from 1.
      - name: is_worst
        description: Whether it is a detailed comparison's worst on a key or gated measure, its first failed proof, or the lowest score of one of the first 40 arms.
      - name: detailed
        description: Whether `dcg_steps`, `shown_passages` and `passage_excerpts` hold it.
      - name: most_passages
        description: How many passages `shown_passages` keeps for each arm, besides those packed and those kept for an arm that it is compared with.
