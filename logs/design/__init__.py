"""What a designer keeps about a game over many evenings."""
