"""Guesses the roles of a sheet's columns, and what its rows are. It only proposes, and makes no game."""
