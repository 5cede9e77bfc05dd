"""A sheet as people read and type it, in each game's own words."""
