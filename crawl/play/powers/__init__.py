"""The Harmonics in play: what may be used, what a use does, and what it leaves behind."""
