"""Openly licensed creatures and powers that a GM can fetch with one button. None of it ships with the code."""
