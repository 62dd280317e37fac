"""The game's page, and the choice of game that every page follows."""
