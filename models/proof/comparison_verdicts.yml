models:
  - name: comparison_verdicts
    description: >-
      One row per comparison: whether only the intended thing changed, and what did change.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [comparison_id]}}
    columns:
      - {name: comparison_id, description: "{{ doc('rankpack_comparison_id') }}"}
      - name: baseline
        description: The baseline arm.
      - name: treatment
        description: The treatment arm.
      - name: design
        description: "`reranking`, `packing`, `budget` or `system`."
      - name: valid
        description: True if no check fails. An invalid comparison has no deltas.
      - {name: evidence, description: "{{ doc('rankpack_evidence') }}"}
      - name: failing_topics
        description: Topics that fail any check.
      - name: changed
        description: The factors that differ; empty if the arms do not.
      - name: held_fixed
        description: The factors shown to be the same.
      - name: not_observed
        description: The factors that lack a record in some topic.
      - name: listed_top
        description: Set if the treatment lists only its best n.
      - name: comparison_no
        description: The declared comparison's place in the study, from 1.
      - name: declared_id
        description: The declared comparison that this one is, or branches from.
      - {name: branch, description: "{{ doc('rankpack_branch') }}"}
      - name: sweep
        description: "The sweep whose chosen arm this sets against its baseline; else null. It has no deltas: see sweep_choices."
