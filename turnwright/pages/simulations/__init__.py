"""“Play it out” for an encounter, and “What would it change?” for a rule."""
