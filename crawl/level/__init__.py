"""A level: its model, its file, its shifts and its soundness."""
