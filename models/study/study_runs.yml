models:
  - name: study_runs
    description: >-
      One row per run, with its card.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [run_id]}}
    columns:
      - {name: run_id, description: "{{ doc('rankpack_run_id') }}"}
      - {name: kind, description: "{{ doc('rankpack_card_field') }}"}
      - {name: model, description: "{{ doc('rankpack_card_field') }}"}
      - {name: input, description: "{{ doc('rankpack_card_field') }}"}
      - {name: prompt, description: "{{ doc('rankpack_card_field') }}"}
      - {name: output_parsing, description: "{{ doc('rankpack_card_field') }}"}
      - {name: determinism, description: "{{ doc('rankpack_card_field') }}"}
      - name: score_direction
        description: "`desc` if higher scores are better, else `asc`."
      - name: tie_policy
        description: "`id_desc` or `rank`."
      - name: listed_top
        description: Set if the run lists only its best n.
      - name: has_scores
        description: False if the run has ranks alone.
      - name: is_unique
        description: False if it lists a candidate twice in a scored topic.
      - name: score_sign
        description: 1 if higher scores are better, else -1.
