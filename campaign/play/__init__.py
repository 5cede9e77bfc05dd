"""The table, its log and ledger, the one way to change them, and the hub that pushes each change."""
