models:
  - name: pool_passages
    description: >-
      One row per offer (a ranking with its costs, clusters and claims), topic and pool candidate.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [offer_id, topic_id, rank]}}
    columns:
      - name: offer_id
        description: The offer, as in `packed_contexts`. The number means nothing outside this result.
      - {name: topic_id, description: "{{ doc('rankpack_topic_id') }}"}
      - {name: candidate_id, description: "{{ doc('rankpack_candidate_id') }}"}
      - name: rank
        description: Its rank in the pool.
      - name: merit
        description: Its score, negated where lower is better; minus its rank in a run without scores.
      - name: cost
        description: Its cost.
      - name: unit
        description: The unit of its cost.
      - name: origin_cluster
        description: Its cluster; null for one of its own.
      - name: claims
        description: The claims that it supports.
      - name: claim_nos
        description: Their places among the topic's claims, in order of id.
