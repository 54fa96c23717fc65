"""Automatic Players."""
