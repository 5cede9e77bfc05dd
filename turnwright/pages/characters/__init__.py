"""A campaign's characters: their sheets in the browser and over REST."""
