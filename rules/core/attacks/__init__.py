"""Attack rolls and their damage."""
