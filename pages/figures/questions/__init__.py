"""The questions that a designer asks of some games, each answered in a sentence and a chart."""
