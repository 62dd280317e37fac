"""The compiler, which turns the text of a designer's rules into Python functions."""
