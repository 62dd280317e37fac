"""A designer's spreadsheet of cards, with a row for each kind."""
