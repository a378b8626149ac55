models:
  - name: packed_contexts
    description: >-
      One row per packing arm and topic, empty contexts too: what was taken, and what that amounts
      to.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [arm_id, topic_id]}}
    columns:
      - {name: arm_id, description: "{{ doc('rankpack_arm_id') }}"}
      - {name: topic_id, description: "{{ doc('rankpack_topic_id') }}"}
      - {name: rule, description: "{{ doc('rankpack_rule') }}"}
      - {name: budget, description: "{{ doc('rankpack_budget') }}"}
      - name: passages
        description: How many passages were packed.
      - name: cost
        description: Their total cost.
      - name: gain
        description: The sum of their positive gains.
      - name: origins
        description: Their distinct clusters.
      - name: weight
        description: The weight of all the topic's claims; null if it has none.
      - name: coverage
        description: The share of that weight which the context supports.
      - name: pool_coverage
        description: The share that the whole pool supports.
      - name: adequate
        description: Whether every mandatory claim is covered; null if there is none.
      - name: picks
        description: The ranks taken, in order; null for an observed arm or an empty pool.
      - name: refusals
        description: A text with an `x` at the rank of each passage that the rule refused on its merits.
      - name: refused_as
        description: The ledger's reason for those.
      - name: last_offered
        description: The last rank that meets `min_score`; null with none.
      - name: last_counted
        description: The rank after which `max_passages` left passages out; null if it was not reached.
      - name: offer_id
        description: Its pool in `pool_passages`.
      - name: reading_id
        description: Its gains in `pool_gains`.
      - {name: branch, description: "{{ doc('rankpack_branch') }}"}
      - name: redundant_pairs
        description: Its RedundantPairs; null without clusters.
      - name: corroborating_pairs
        description: Its CorroboratingPairs; null without clusters or claims.
