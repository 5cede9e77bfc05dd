"""Accounts, campaigns, members and access checks. The apps inside build on these."""
