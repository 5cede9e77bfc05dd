"""Importing files and open content. The server keeps nothing between the preview and the import."""
