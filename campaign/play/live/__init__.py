"""Pushes each change of a table to every open screen."""
