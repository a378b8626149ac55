models:
  - name: rule_cards
    description: >-
      One row per packing rule that rankpack has.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [rule]}}
    columns:
      - {name: rule, description: "{{ doc('rankpack_rule') }}"}
      - name: reading
        description: What it does.
      - name: needs
        description: An input table that it needs.
      - name: in_rank_order
        description: Whether it walks the pool in rank order.
      - name: reads_labels
        description: Whether it chooses by the claim labels.
      - name: reason
        description: What the ledger says of a passage that it refuses on its merits.
      - name: settings
        description: The columns of `arms` that it reads, beside the budget.
