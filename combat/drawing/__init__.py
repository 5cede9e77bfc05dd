"""Arranges what a viewer may see for the templates. Nothing here reads a table except through a `Scene`."""
