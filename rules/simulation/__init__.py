"""Plays a fight out many times, with the ordinary commands, before the table does."""
