"""Bounds on input, set well above real use so that time and memory stay in proportion."""

MAX_FILE_BYTES = 20 * 1024 * 1024
MAX_RULESET_BYTES = 256 * 1024
MAX_ROWS = 100_000
MAX_COLUMNS = 200
MAX_ROUNDS = 10_000
MAX_PLAYERS = 12
MAX_TRACKS = 40
MAX_NAME = 80
MAX_TEXT = 10_000
MAX_NUMBER = 10**12
