"""Everything that is kept: the DuckDB database, and files in and out."""
