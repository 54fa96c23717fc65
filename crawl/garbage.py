"""Python's collector looks for cycles far more often than we make them."""

import gc

_NEW_OBJECTS = 400_000  # between collections: more than it takes to make and draw a usual level


def collect_seldom() -> None:
    """For a process of our own. The library leaves its caller's collector alone."""
    gc.set_threshold(_NEW_OBJECTS)
