"""The admin site in which GMs say which rule applies to whom."""
