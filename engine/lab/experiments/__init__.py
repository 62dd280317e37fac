"""Bots play versions of the rules, from the start or from a moment in a session."""
