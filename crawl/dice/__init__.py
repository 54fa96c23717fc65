"""Seeded streams, dice expressions and pools."""
