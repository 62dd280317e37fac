"""Turns as text: shorthand, sentences and write-ups."""
