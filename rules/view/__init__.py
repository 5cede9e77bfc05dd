"""What a viewer may see of a table, and the cache of it."""
