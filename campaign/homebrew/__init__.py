"""The rules that a campaign's GMs wrote in the workshop."""
