models:
  - name: topic_counts
    description: >-
      One row per run: how many topics were scored, scored as empty, or left out.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [run_id]}}
    columns:
      - {name: run_id, description: "{{ doc('rankpack_run_id') }}"}
      - name: topics
        description: The size of the topic set.
      - name: missing_from_run
        description: Topics in the set that the run lacks. They score 0.
      - name: nothing_relevant
        description: Topics in the set with no gain above 0. They score 0.
      - name: run_left_out
        description: The run's topics outside the set.
      - name: judged_left_out
        description: Judged topics that `topics` does not list.
      - name: first_topic_id
        description: One of the run's topic ids, to show how it spells them.
      - name: with_own_id
        description: Topics in the set for which the run returns a candidate with the topic's own id, unless those are excluded.
      - name: against_rank
        description: Topics in the set whose rank column is overruled, because all their scores tie or the first in rank has not the best score.
