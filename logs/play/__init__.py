"""A session that is played in Playtrace."""
