"""packet.pdf: all that a GM needs to run a level with no computer."""
