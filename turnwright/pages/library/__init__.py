"""The power library's pages."""
