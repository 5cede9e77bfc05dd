"""A whole campaign as one versioned document."""
