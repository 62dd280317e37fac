"""What a ruleset declares: its tracks, piles, cards and board, and the values that rules hold."""
