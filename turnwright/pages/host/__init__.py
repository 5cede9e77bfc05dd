"""The Host page: what the owner of the server would otherwise do in a terminal."""
