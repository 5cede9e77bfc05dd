"""The Improvised Action builder. It only works cards out: drafts and firing are ordinary commands."""
