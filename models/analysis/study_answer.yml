models:
  - name: study_answer
    description: >-
      One row per passage of the study's answer: what is best, by how much, whether that could be
      chance, and what was not tested.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [sentence_no]}}
    columns:
      - name: sentence_no
        description: Its place, from 1.
      - name: sentence
        description: The words.
