"""Who is in a campaign, how they are invited, and its settings."""
