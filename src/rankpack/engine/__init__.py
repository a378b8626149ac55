"""The dbt project as a plan, and the DuckDB that runs it."""
