"""The real settings, on a data folder of their own."""

import atexit
import os
import shutil
import tempfile

os.environ["TURNWRIGHT_DATA"] = tempfile.mkdtemp(prefix="turnwright-tests-")
atexit.register(shutil.rmtree, os.environ["TURNWRIGHT_DATA"], ignore_errors=True)
os.environ["TURNWRIGHT_OPEN_CONTENT_URL"] = ""  # No test may reach the real downloads.

from turnwright.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
