"""The same server, database, hub and htmx with no rules: a button, and twelve rows of plain text."""
