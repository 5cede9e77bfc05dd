"""A ready campaign for each game. A module named for a game, with a `demo`, is found by itself."""
