"""The optional rules. Each module or package has a `rule`, and nothing outside this package names it."""
