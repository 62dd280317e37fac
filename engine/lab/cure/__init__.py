"""The search for a change of the rules that cures a stale late game."""
