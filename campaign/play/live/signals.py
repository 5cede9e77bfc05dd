"""Closes streams whose viewer has lost access."""
