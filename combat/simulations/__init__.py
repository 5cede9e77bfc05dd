"""Fights that are played out in the background: the queue, and what is kept of each."""
