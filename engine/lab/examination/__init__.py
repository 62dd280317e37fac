"""Whether a version's choices matter: skill, stakes, dominant and dead moves, strategies and seats."""
