"""CSV and Excel files as tables of text."""
