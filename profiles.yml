rankpack:
  target: local
  outputs:
    local:
      type: duckdb
      path: "{{ env_var('RANKPACK_DATABASE', 'target/rankpack.duckdb') }}"
      threads: 1
      config_options:
        autoinstall_known_extensions: false
    # The command line compiles against this target, then runs the SQL itself.
    compile:
      type: duckdb
      path: ":memory:"
      threads: 1
    # A Spark session in dbt's own process. docs/dbt.md says more.
    spark:
      type: spark
      method: session
      host: 127.0.0.1
      schema: rankpack
      threads: 2
