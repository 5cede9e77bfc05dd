"""What a rule is doing to a game, counted from the campaign's own log and ledgers."""
