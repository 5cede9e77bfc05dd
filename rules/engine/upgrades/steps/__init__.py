"""One module for each change of format. They run in the order of their names, and never change once released."""
