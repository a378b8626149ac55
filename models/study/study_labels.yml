models:
  - name: study_labels
    description: >-
      One row per version, with its label card.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [version]}}
    columns:
      - {name: version, description: "{{ doc('rankpack_version') }}"}
      - name: kind
        description: "`base`; `representation` if it touches candidates or costs; else `label`."
      - {name: scale, description: "{{ doc('rankpack_card_field') }}"}
      - {name: unit, description: "{{ doc('rankpack_card_field') }}"}
      - {name: assessor_rule, description: "{{ doc('rankpack_card_field') }}"}
      - {name: adjudication, description: "{{ doc('rankpack_card_field') }}"}
      - {name: unjudged_policy, description: "{{ doc('rankpack_card_field') }}"}
      - {name: limitations, description: "{{ doc('rankpack_card_field') }}"}
      - name: role
        description: "`overlay`, `replacement` or `audit`."
