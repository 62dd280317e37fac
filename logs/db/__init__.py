"""The DuckDB file, its formats and its migrations."""
