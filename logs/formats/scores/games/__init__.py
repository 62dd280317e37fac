"""The making of games from a sheet whose columns have their roles."""
