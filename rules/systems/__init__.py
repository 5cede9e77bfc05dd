"""The three games. Each package has a `system`."""
