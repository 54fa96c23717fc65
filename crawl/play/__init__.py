"""A game in progress: commands make events, and state is a fold of events."""
