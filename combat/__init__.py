"""The live screens: the GM's tracker, the player's phone and the shared display."""
