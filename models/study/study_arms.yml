models:
  - name: study_arms
    description: >-
      One row per arm: as declared (or one per run), and a branch of each compared base arm under
      every named version.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [arm_id]}}
    columns:
      - {name: arm_id, description: "{{ doc('rankpack_arm_id') }}"}
      - name: declared_id
        description: The declared arm that this one is, or branches from.
      - {name: branch, description: "{{ doc('rankpack_branch') }}"}
      - {name: run_id, description: "{{ doc('rankpack_run_id') }}"}
      - {name: depth, description: "{{ doc('rankpack_depth') }}"}
      - {name: version, description: "{{ doc('rankpack_version') }}"}
      - {name: rule, description: "{{ doc('rankpack_rule') }}"}
      - {name: budget, description: "{{ doc('rankpack_budget') }}"}
      - name: scored
        description: False if its run repeats a candidate.
      - name: packs
        description: Whether it has a ledger.
      - {name: gains_version, description: "{{ doc('rankpack_table_version') }}"}
      - {name: claims_version, description: "{{ doc('rankpack_table_version') }}"}
      - {name: labels_version, description: "{{ doc('rankpack_table_version') }}"}
      - {name: candidates_version, description: "{{ doc('rankpack_table_version') }}"}
      - {name: costs_version, description: "{{ doc('rankpack_table_version') }}"}
      - {name: clusters_version, description: "{{ doc('rankpack_table_version') }}"}
      - name: arm_no
        description: The declared arm's place in the study, from 1.
      - {name: ranking_id, description: "{{ doc('rankpack_work_id') }}"}
      - {name: scoring_id, description: "{{ doc('rankpack_work_id') }}"}
      - {name: reading_id, description: "{{ doc('rankpack_work_id') }}"}
      - name: max_passages
        description: As in arms; null if blank.
      - name: min_score
        description: As in arms; null if blank.
      - name: max_similarity
        description: As in arms; null if blank.
      - name: mmr_lambda
        description: As in arms; null if blank.
      - name: score_scale
        description: As in arms; null if blank.
      - name: select_version
        description: As in arms; null if blank.
      - name: first_stage
        description: As in arms; null if blank.
      - name: sweep
        description: The sweep that it competes in.
      - name: reads_labels
        description: Whether its rule chooses by the claims that it is scored on, so that it could not ship.
