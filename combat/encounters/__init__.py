"""Encounters that a GM prepares ahead, and starts with one click."""
