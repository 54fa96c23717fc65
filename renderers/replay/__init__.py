"""A game to watch again, as an animation or a page."""
