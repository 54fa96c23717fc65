"""From a seed to a level, in passes."""
