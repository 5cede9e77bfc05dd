import os
import platform
import resource
import sys
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import crowds, giants, growth, house_rules, pages, simulating

PARTS = {
    "pages": pages.measure,
    "growth": growth.measure,
    "rules": house_rules.measure,
    "streams": crowds.idle_streams,
    "club": crowds.club,
    "giants": giants.measure,
    "memory": crowds.memory,
    "simulation": simulating.measure,
}


def main() -> None:
    parser = ArgumentParser(prog="scripts/bench")
    parser.add_argument("parts", nargs="*", help=f"Any of {', '.join(PARTS)}. By default, all.")
    parts = parser.parse_args().parts or PARTS
    if unknown := set(parts) - set(PARTS):
        parser.error(f"There is no part called {unknown.pop()}.")
    os.environ.pop("DATABASE_URL", None)
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 8192), most_files))

    print(f"{os.cpu_count()} cores, Python {platform.python_version()}, load {os.getloadavg()[0]:.1f} at the start.\n")
    print("| Measure | Result | Target | Verdict |\n|---|---|---|---|")
    for part in parts:
        with TemporaryDirectory() as folder:
            for row in PARTS[part](Path(folder) / "data"):
                print(f"| {row.measure} | {row.result} | {row.target} | {'pass' if row.met else '**miss**'} |")
                sys.stdout.flush()


main()
