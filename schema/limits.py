"""Bounds on input, set well above real use so that time and memory stay in proportion."""

MAX_FILE_BYTES = 20 * 1024 * 1024
MAX_SESSION_BYTES = 100 * 1024 * 1024  # as JSON
MAX_EXPORT_BYTES = 2 * MAX_SESSION_BYTES  # for Playtrace's own files, so that any session reads back
MAX_RULESET_BYTES = 256 * 1024
MAX_ROWS = 100_000
MAX_COLUMNS = 200
MAX_ROUNDS = 10_000
MAX_PLAYERS = 12
MAX_SEATS_ON_A_PAD = 100
MAX_GAMES_IN_A_FILE = 20_000
MAX_TRACKS = 40
MAX_NAME = 80
MAX_TEXT = 10_000
MAX_NUMBER = 10**12
