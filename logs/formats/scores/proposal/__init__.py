"""Guesses at the roles of a sheet's columns, and at what its rows are. Nothing here makes a game."""
