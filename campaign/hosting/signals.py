from django.dispatch import Signal

server_starting = Signal()
"""Sent by `serve` once the database is up to date, for the apps above this one to tidy what the last run left."""
