"""What the serving process does for its host: daily backups, stopping, starting again, and opening a browser."""
