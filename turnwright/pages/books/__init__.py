"""Everything between game sessions: the campaign page, the party, ledgers, treasure and recaps."""
