"""The system's Firefox and WebKit. Playwright drives only its own builds of them, so this speaks WebDriver."""

import json
import os
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress

import httpx
import pytest

from tests.postgres import free_port
from tests.waiting import PATIENCE, eventually

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
ENTER = "\ue007"
NO_CALLING_HOME = 'user_pref("network.dns.disabled", true);'


class Window:
    """`ask(name, route, **fields)` sends a command, which Firefox knows by its name and WebKit by its route."""

    def __init__(self, ask):
        self.ask = ask

    def go(self, address):
        self.ask("Navigate", "url", url=address)
        self.wait_for("document.readyState === 'complete'")  # WebKit answers before the page's modules have run.

    def evaluate(self, expression):
        return self.ask("ExecuteScript", "execute/sync", script=f"return {expression}", args=[])

    def wait_for(self, expression):
        return eventually(lambda: self.evaluate(expression))

    def shows(self, selector, text):
        def is_shown():
            assert text in (self.evaluate(f"document.querySelector({selector!r})?.innerText") or "")
            return True

        eventually(is_shown)

    def click(self, selector):
        element = self.wait_for(f"document.querySelector({selector!r})")[ELEMENT]
        self.ask("ElementClick", f"element/{element}/click", id=element)

    def type(self, text):
        presses = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self.ask("PerformActions", "actions", actions=[{"type": "key", "id": "keyboard", "actions": presses}])


@contextmanager
def running(program, *arguments, home):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed.")
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8"}
    with subprocess.Popen([program, *arguments], env=environment, start_new_session=True) as process:
        try:
            yield
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def firefox(folder):
    """Debian has no geckodriver, so this uses Marionette, the protocol beneath it: `LENGTH:JSON` over a socket."""
    port = free_port()
    (folder / "user.js").write_text(f'user_pref("marionette.port", {port}); {NO_CALLING_HOME}')
    program = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or "firefox"
    with (
        running(program, "--headless", "--marionette", "--no-remote", "--profile", folder, home=folder),
        eventually(lambda: socket.create_connection(("127.0.0.1", port), PATIENCE)) as connection,
        connection.makefile("rb") as replies,
    ):

        def read():
            length = b""
            while (digit := replies.read(1)).isdigit():
                length += digit
            return json.loads(replies.read(int(length)))

        def ask(name, route, **fields):
            message = json.dumps([0, 1, f"WebDriver:{name}", fields])
            connection.sendall(f"{len(message)}:{message}".encode())
            *_, error, result = read()
            assert not error, error["message"]
            return (result or {}).get("value")

        read()  # Its greeting.
        ask("NewSession", "")
        ask("SetWindowRect", "window/rect", width=1366, height=768)
        yield Window(ask)


@contextmanager
def webkit(folder):
    if not shutil.which("WebKitWebDriver"):
        pytest.skip("WebKitWebDriver is not installed.")
    port = free_port()
    driver = ["--auto-servernum", "--server-args=-screen 0 1400x900x24", "WebKitWebDriver", f"--port={port}"]
    with (
        running("xvfb-run", *driver, home=folder),
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=PATIENCE) as http,
    ):
        session = eventually(lambda: http.post("/session", json={"capabilities": {}})).json()["value"]["sessionId"]

        def ask(name, route, **fields):
            reply = http.post(f"/session/{session}/{route}", json=fields)
            assert reply.is_success, reply.text
            return reply.json()["value"]

        ask("SetWindowRect", "window/rect", width=1366, height=768)
        yield Window(ask)
