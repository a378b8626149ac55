name: rankpack
version: "0.5.0"
profile: rankpack
require-dbt-version: [">=1.10.0", "<2.0.0"]

clean-targets: [target]

flags:
  send_anonymous_usage_stats: false

# Under its own profile the project builds the seeds into the main schema. As a package it loads
# no seeds and builds into two schemas of its own, for the result tables and for the steps.
seeds:
  rankpack:
    +enabled: "{{ (target.profile_name == 'rankpack' and target.type == 'duckdb') | as_bool }}"
    +schema: seeds
    +full_refresh: true

# The key tests check rankpack itself. In a consumer's project, dbt would aim them at any model of
# the consumer's that has the same name.
data_tests:
  rankpack:
    study: &own_project
      +enabled: "{{ (target.profile_name == 'rankpack') | as_bool }}"
    ranking: *own_project
    packing: *own_project
    proof: *own_project
    analysis: *own_project
    report: *own_project

models:
  rankpack:
    +materialized: table
    +schema: &results "{{ (none if target.profile_name == 'rankpack' else 'rankpack') | as_native }}"
    +post-hook: {sql: "{{ rankpack.stamp_build() }}", transaction: false}
    staging:
      +schema: &steps "{{ (none if target.profile_name == 'rankpack' else 'rankpack_steps') | as_native }}"
    guards:
      +schema: *steps
      input_problems: {+schema: *results}
    study:
      steps:
        +schema: *steps
        solvers: &duckdb_only
          +enabled: "{{ (target.type == 'duckdb') | as_bool }}"
    ranking:
      steps:
        +schema: *steps
        measures:
          +meta: {skip_without: "measure_tasks where model = '{model}'"}
    packing:
      +meta: {skip_without: "study_arms where packs"}
      steps:
        +schema: *steps
        solvers: *duckdb_only
    proof:
      +meta: {skip_without: study_comparisons}
      steps: {+schema: *steps}
    analysis:
      steps:
        +schema: *steps
        solvers: *duckdb_only
