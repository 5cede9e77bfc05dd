"""Saving throws."""
