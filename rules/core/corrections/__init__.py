"""Changing what has happened: fixes, reactions and corrected counts."""
