"""From clauses to what happened at the table."""
