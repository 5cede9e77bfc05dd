"""Rules that are only data: the document, and the one interpreter that turns it into an ordinary rule."""
