"""A game that people and bots play in Playtrace: the dealer, its bots, and its questions in words."""
