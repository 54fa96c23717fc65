"""Sizes beyond which work is refused at once, rather than left to exhaust the machine."""

MIN_ROOMS = 6
MAX_ROOMS = 5_000
MAX_FLOORS = 50
MAX_MEGAPIXELS = 150
MAX_TABLE_MB = 5
MAX_GAME_FILE_MB = 200
MAX_NESTING = 20
MAX_EXPANSIONS = 10_000
MAX_DICE = 1_000
MAX_HOURS = 10_000
