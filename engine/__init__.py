"""The rules. Nothing here reads a clock, a database or a global random generator."""
