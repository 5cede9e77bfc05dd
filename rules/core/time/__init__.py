"""Game time: the clock, and the calendar that names it."""
