models:
  - name: sensitivity
    description: >-
      One row per valid declared comparison, named version and measure that it has under any version.
    data_tests:
      - rankpack.unique_key: {arguments: {columns: [comparison_id, version, measure]}}
    columns:
      - name: comparison_id
        description: The declared comparison.
      - name: version
        description: The named version.
      - name: kind
        description: "`representation` if it touches candidates, costs or embeddings, else `label`."
      - {name: measure, description: "{{ doc('rankpack_measure') }}"}
      - name: base_delta
        description: The declared comparison's delta; null if the measure exists only under a version.
      - name: delta
        description: The delta under this version.
      - name: verdict
        description: "`untested`, `untouched`, `reverses`, `vanishes`, `appears`, `weakens` or `holds`."
      - name: base_finding
        description: The declared comparison's finding.
      - name: finding
        description: The finding under this version.
      - name: own_topics
        description: For a replacement, the topics that it judges. In the others it reads the base labels.
      - name: own_base_delta
        description: The mean of those topics' deltas as declared.
      - name: own_delta
        description: The same under the replacement.
