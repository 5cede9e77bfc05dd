"""The editing pages that characters and bestiary entries share."""
