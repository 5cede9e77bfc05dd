"""Powers and spells, and the buttons that play them."""
