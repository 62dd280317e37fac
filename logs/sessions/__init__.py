"""Stored sessions and rulesets, and what is derived from them."""
