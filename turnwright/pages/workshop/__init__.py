"""Where a GM writes, tries and shares rules."""
