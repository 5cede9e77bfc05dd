"""A creature's cards as its player meets them: listed, opened, played as reactions, and taught."""
