"""The three games and their optional rules, in plain Python."""
