"""Sessions, rests, XP, levels and treasure."""
