"""Follows recorded rows through a designer's rules, with whatever gaps the rows have."""
