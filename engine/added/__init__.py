"""A designer's cards and rules, added to a game that is written in Python."""
