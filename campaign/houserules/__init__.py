"""Which optional rule applies to whom."""
