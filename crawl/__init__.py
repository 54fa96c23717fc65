"""Make, run and replay dungeons for the Splinter role-playing game."""
