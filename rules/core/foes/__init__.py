"""The GM's side of a fight: waves, hazards and foes that leave."""
