"""The house rules, for reading and printing."""
