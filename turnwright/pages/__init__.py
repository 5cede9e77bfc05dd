"""The pages that combine the apps below. Each area is a sub-package with its own `urls.py`."""
