"""What a game comes to: its figures, and a few sentences."""
