"""Turns a sheet whose columns have their roles into games."""
