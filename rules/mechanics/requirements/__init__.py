"""If: what can be asked of a creature, a roll or a card."""
