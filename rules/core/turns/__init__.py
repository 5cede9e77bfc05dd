"""Encounters, initiative, turns and the actions in them."""
