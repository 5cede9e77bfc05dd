"""Portraits of characters and of bestiary entries."""
