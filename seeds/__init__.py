"""Ready-made level recipes, and a sample log."""
