"""Turns what people tap and type on the screens into commands."""
