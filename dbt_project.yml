name: rankpack
version: "0.1.0"
profile: rankpack
require-dbt-version: [">=1.10.0", "<1.12.0"]

clean-targets: [target]

flags:
  send_anonymous_usage_stats: false

# Under its own profile the project builds the seeds into the main schema. As a package it loads
# no seeds and builds into a schema of its own.
seeds:
  rankpack:
    +enabled: "{{ (target.profile_name == 'rankpack' and target.type == 'duckdb') | as_bool }}"
    +schema: seeds
    +full_refresh: true

models:
  rankpack:
    +materialized: table
    +schema: "{{ (none if target.profile_name == 'rankpack' else 'rankpack') | as_native }}"
    ranking:
      steps:
        measures:
          +meta: {skip_without: "measure_tasks where model = '{model}'"}
    packing:
      +meta: {skip_without: "study_arms where packs"}
      steps:
        solvers: &duckdb_only
          +enabled: "{{ (target.type == 'duckdb') | as_bool }}"
    proof:
      +meta: {skip_without: study_comparisons}
    analysis:
      steps:
        solvers: *duckdb_only
