import os
import sys
from multiprocessing import freeze_support

from django.core.management import execute_from_command_line


def main() -> None:
    freeze_support()  # In the built folder, a worker process is this same program.
    os.environ["DJANGO_SETTINGS_MODULE"] = "turnwright.settings"
    if getattr(sys, "frozen", False) and len(sys.argv) == 1:
        sys.argv.append("start")
    execute_from_command_line(sys.argv)
