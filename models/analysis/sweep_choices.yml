models:
  - name: sweep_choices
    description: >-
      One row per sweep: the best arm on all topics, and what choosing so gains on topics that had
      no part in the choice.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [sweep]}}
    columns:
      - name: sweep
        description: The sweep's name.
      - name: measure
        description: The objective.
      - name: baseline
        description: The sweep's first arm.
      - name: chosen
        description: The arm that reads no labels and is best on all topics.
      - name: arms
        description: How many arms the sweep has.
      - name: delta
        description: The chosen arm's mean less the baseline's. The choice flatters it.
      - name: held_out_delta
        description: The mean delta of the arm that is best on the other folds.
      - name: ci_low
        description: The low end of its 95% interval.
      - name: ci_high
        description: The high end.
      - name: finding
        description: "`rose` or `fell` if the interval excludes zero, `level` if every held-out delta is zero, else `unclear`."
      - name: recommended
        description: "The arm to ship: the chosen one if the finding is `rose`, unless an audit or missing rows put that in doubt; else the baseline."
      - name: budget
        description: The budget that the arms share.
      - name: cost
        description: The chosen arm's mean cost.
      - name: baseline_cost
        description: The baseline's.
      - name: topics
        description: The topics that every arm has a score for.
      - name: sentence
        description: The recommendation, in words.
      - name: sweep_no
        description: Its place in the study.
      - name: weighted_delta
        description: The held-out delta by the topics' weights; null without them.
