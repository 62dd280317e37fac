"""Turns as shorthand: read from a line or a file, and written."""
