"""The kinds of mechanic that a thing can carry."""
