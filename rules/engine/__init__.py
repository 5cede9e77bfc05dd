"""Runs a command: finds its rule, opens the table and applies it."""
