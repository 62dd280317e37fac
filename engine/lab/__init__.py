"""Bots at work: simulated games, comparisons, the search for a cure, and what-ifs."""
