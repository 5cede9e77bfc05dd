"""The REST API. It sends the same commands through the same services as the pages."""
