"""Signing in and out, one-time links, the account page and the list of one's campaigns."""
