models:
  - name: label_agreement
    description: >-
      One row per named version that judges some pair that the base labels judge too.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [version]}}
    columns:
      - name: version
        description: The named version.
      - name: pairs
        description: Topic and candidate pairs that both judge, in scored topics.
      - name: agreement
        description: The share of them with equal gains.
      - name: kappa
        description: Cohen's; null if both give one and the same gain throughout.
      - name: alpha
        description: Krippendorff's, for ordered grades; null likewise.
      - name: sentence
        description: This in words. Alpha from 0.8 is called agreeing well, and from 0.667 fairly.
