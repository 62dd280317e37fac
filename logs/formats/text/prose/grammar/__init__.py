"""From a sentence's words to its clauses."""
