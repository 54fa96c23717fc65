"""The broadcast: ratings for one game, and a campaign that keeps a league from game to game."""
