"""Between files and the database: imports, backups, samples and tidy tables."""
