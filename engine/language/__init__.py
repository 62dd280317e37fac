"""The rule language: a designer's text, checked, compiled to Python, and run within limits."""
