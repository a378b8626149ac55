models:
  - name: proof_summary
    description: >-
      One row per comparison and check, with its topics counted by status.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [comparison_id, check_name]}}
    columns:
      - {name: comparison_id, description: "{{ doc('rankpack_comparison_id') }}"}
      - name: check_no
        description: The check's place in reports.
      - {name: check_name, description: "{{ doc('rankpack_check_name') }}"}
      - name: factor
        description: What the check watches, in a word.
      - name: is_held
        description: Whether the design needs this factor to be the same in both arms.
      - name: status
        description: The first of fail, not_observed, shared and pass that any topic has.
      - name: failed
        description: Topics where the arms differ.
      - name: not_observed
        description: Topics that lack a record that the check needs.
      - name: shared
        description: Topics where both arms read one record.
      - name: passed
        description: Topics where two records agree.
      - {name: branch, description: "{{ doc('rankpack_branch') }}"}
