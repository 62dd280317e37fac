"""Whether a version's choices matter: worth, skill, the late game, strategies and seats."""
