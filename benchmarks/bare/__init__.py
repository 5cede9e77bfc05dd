"""The same server, sign-in, database, hub and htmx, with no rules, sheets or log: a button and twelve stored rows."""
