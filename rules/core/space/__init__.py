"""Movement, reach and zones, without a map."""
