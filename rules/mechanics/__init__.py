"""One language for what things do. docs/mechanics.md is its reference."""
