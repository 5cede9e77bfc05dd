"""Middleware, error pages and form plumbing."""
