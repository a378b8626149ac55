name: search_analytics
version: "1.0.0"
profile: search_analytics

flags:
  send_anonymous_usage_stats: false

vars:
  # These two are enough for scores. A ref that names this project spares a warning of dbt's.
  rankpack_runs: "{{ ref('search_analytics', 'stg_runs') }}"
  rankpack_gains: "{{ ref('search_analytics', 'stg_judgments') }}"
  # The design of the study.
  rankpack_arms: "{{ ref('search_analytics', 'variants') }}"
  rankpack_comparisons: "{{ ref('search_analytics', 'experiments') }}"
  rankpack_measures: "{{ ref('search_analytics', 'metrics') }}"
  # What packing needs.
  rankpack_costs: "{{ ref('search_analytics', 'passage_facts') }}"
  rankpack_clusters: "{{ ref('search_analytics', 'passage_facts') }}"
  rankpack_claims: "{{ source('labelling', 'nuggets') }}"
  rankpack_supports: "{{ source('labelling', 'nugget_matches') }}"
