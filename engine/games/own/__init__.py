"""A game of one's own: tracks, actions that cost and gain, and an ending."""
