"""The rulebook: sheets, tests and Harmonics. Nothing here knows of a level or a game."""
