"""Stat blocks as people copy them from a PDF, a web page or Markdown."""
