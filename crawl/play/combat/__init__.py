"""Fights: their order, their attacks, and how the engine plays its side."""
