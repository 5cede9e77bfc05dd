"""Then: what can happen to a creature."""
