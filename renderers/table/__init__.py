"""A game as text: its story, and the screens that a GM reads at the table."""
