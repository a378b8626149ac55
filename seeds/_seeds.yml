# The bundled study is model-labelled and illustrative: see README.md in this folder.
seeds:
  - name: answers
    description: The claims in invented answers, from the full context and with one passage left out.
  - name: arms
    description: Two orders by three rules, two more budgets, a logged packer, both orders unpacked, and a sweep.
  - name: candidates
    description: Each passage's text, and how many of its characters the scorer saw.
  - name: citations
    description: The passage that an invented answer cites for each claim, and whether it supports it.
  - name: claims
    description: What a full answer to each query would say.
  - name: clusters
    description: Near duplicates of one origin. A passage that is not listed is a cluster of its own.
  - name: comparisons
    description: Pairs of arms that differ in one thing.
  - name: contexts
    description: What the arm `logged` packed. Its packer walks in rank order and clips the last passage.
  - name: costs
    description: Each passage's length in characters.
  - name: gains
    description: Model-labelled relevance from 0 to 3, with a second opinion as a named version.
  - name: gates
    description: The limits that two of the comparisons must meet.
  - name: label_cards
    description: How each version of the gains was made, and what it cannot show.
  - name: measures
    description: The ranking measures. The first is the primary one.
  - name: run_cards
    description: What each run stands for, and how to read its scores.
  - name: runs
    description: Two invented orders of the same five candidates for each topic.
  - name: supports
    description: The claims that each passage supports, and the characters that hold the evidence.
  - name: topics
    description: The queries, in three slices.
