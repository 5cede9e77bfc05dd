"""How import time grows with a file's size, from choosing it in Chromium to the last creature stored.

    python -m benchmarks.large_import 5e-SRD-Monsters.json

The file's monsters are repeated under new names. Each size gets a new server with an empty SQLite database.
"""

import json
import os
import shutil
import sys
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

from playwright.sync_api import Browser, sync_playwright

from tests.server import Server

SIZES = (1250, 2500, 5000)
WATCH_PROGRESS = """() => {
  const bar = document.getElementById("import-progress");
  window.steps = new Set();
  new MutationObserver(() => bar.hidden || steps.add(bar.value)).observe(bar, { attributes: true });
}"""


def write_file(path: Path, monsters: list[dict[str, Any]], count: int) -> None:
    numbered = zip(range(count), cycle(monsters))
    path.write_text(json.dumps([each | {"name": f"{each['name']} {number}"} for number, each in numbered]))


def measure(browser: Browser, server: Server, file: Path, count: int) -> str:
    context = browser.new_context(base_url=server.url)
    context.add_cookies([{"name": k, "value": v, "url": server.url} for k, v in server.person("gm")["cookies"].items()])
    context.set_default_timeout(300_000)
    page = context.new_page()
    page.goto(server.campaign("dnd5e").page + "import/")
    page.evaluate(WATCH_PROGRESS)
    started = perf_counter()
    page.get_by_label("Drop files here").set_input_files(file)
    page.locator("#import-button:enabled:visible").wait_for()
    previewed = perf_counter()
    page.locator("#import-button").click()
    page.get_by_text(f"Creatures: {count:,} added.").wait_for()
    stored, steps = perf_counter(), page.evaluate("steps.size")
    context.close()
    size, each = file.stat().st_size / 2**20, 1000 * (stored - started) / count
    times = f"{previewed - started:.1f} s | {stored - previewed:.1f} s | {each:.1f} ms"
    return f"| {count:,} | {size:.1f} MB | {times} | {steps} |"


def main(path: Path) -> None:
    monsters = json.loads(path.read_text(encoding="utf-8-sig"))
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f} at the start.\n")
    print("| Creatures | File | Preview | Storing | For each creature | Steps of the bar |\n|---|---|---|---|---|---|")
    with sync_playwright() as playwright, TemporaryDirectory() as folder:
        browser, file = playwright.chromium.launch(executable_path=shutil.which("chromium")), Path(folder, "file.json")
        for count in SIZES:
            write_file(file, monsters, count)
            with Server(Path(folder, str(count)), DATABASE_URL="") as server:
                print(measure(browser, server, file, count), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
