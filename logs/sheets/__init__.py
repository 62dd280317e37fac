"""Sheets: tables as people save them, read into rows and written out again."""
