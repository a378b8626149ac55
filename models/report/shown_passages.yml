models:
  - name: shown_passages
    description: >-
      One row per declared arm, detailed topic and passage worth showing: among the first 100 packed, in the top k,
      among the first ten rejected, refused as redundant, relevant, or supporting a claim.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [arm_id, topic_id, candidate_id]}}
    columns:
      - {name: arm_id, description: "{{ doc('rankpack_arm_id') }}"}
      - {name: topic_id, description: "{{ doc('rankpack_topic_id') }}"}
      - {name: candidate_id, description: "{{ doc('rankpack_candidate_id') }}"}
      - name: rank
        description: Its rank; null outside the pool.
      - {name: gain, description: "{{ doc('rankpack_gain') }}"}
      - name: claims
        description: The claims that it supports; for a clip, those kept.
      - name: first_loss
        description: The stage at which it was first lost; null unless it is relevant or supports a claim.
      - name: cost
        description: Its cost, if the arm packs.
      - name: position
        description: Its place in the context, from 1; null if not packed.
      - name: start_offset
        description: Where it starts in the context, in units of cost.
      - name: reason
        description: Why the packer left it out.
      - name: redundant_with
        description: The best-ranked packed passage above it in its cluster.
      - name: origin_cluster
        description: Its cluster, if the arm packs.
      - name: cluster_method
        description: How its cluster was inferred; null if it was recorded.
      - name: clip_start
        description: Where the packed part of its text starts; null unless it was clipped.
      - name: clip_end
        description: Where that part ends.
      - name: lost_by
        description: What lost it, as in `stage_trace`.
      - name: passages
        description: How many passages the arm has worth showing in this topic, kept or not.
