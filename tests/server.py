"""A real `manage.py serve` on loopback, with a data folder and a database of its own."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import httpx

from tests.postgres import drop_database, free_port, new_database

ROOT = Path(__file__).parent.parent
CAST = ("gm", "player", "second_player", "stranger")
MAKE_CREDENTIALS = """
import json
from django.core.management import call_command
from django.test import Client
from io import StringIO
from campaign.models import User

made = {{}}
for name in {names!r}:
    output, client = StringIO(), Client()
    call_command("token", name, stdout=output)
    client.force_login(User.objects.get(username=name), "django.contrib.auth.backends.ModelBackend")
    made[name] = dict(token=output.getvalue().split()[-1], cookies={{k: c.value for k, c in client.cookies.items()}})
print(json.dumps(made))
"""


class Server:
    """Use it in a `with`. Keyword arguments are environment variables; `DATABASE_URL=""` insists on SQLite."""

    def __init__(self, data, *flags, program=(sys.executable, "manage.py"), folder=ROOT, **environment):
        self.data, self.flags, self.program, self.folder = Path(data), flags, program, folder
        self.log = self.data.with_name(f"{self.data.name}.log")
        self.env = {**os.environ, "TURNWRIGHT_DATA": str(data), "TURNWRIGHT_OPEN_CONTENT_URL": "", **environment}
        self.env.pop("DJANGO_SETTINGS_MODULE", None)
        self.env.pop("PYTHONDONTWRITEBYTECODE", None)  # Otherwise every start compiles the project again.
        self.owns_database = "DATABASE_URL" not in environment and bool(os.environ.get("DATABASE_URL"))
        if self.owns_database:
            self.env["DATABASE_URL"] = new_database(os.environ["DATABASE_URL"])
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.http = httpx.Client(base_url=self.url, trust_env=False, timeout=60)
        self.process, self.people = None, {}

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()
        self.http.close()
        if self.owns_database:
            drop_database(self.env["DATABASE_URL"], os.environ["DATABASE_URL"])

    def start(self):
        command = [*self.program, "serve", "--port", str(self.port), *self.flags]
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                command, cwd=self.folder, env=self.env, stdout=log, stderr=log, start_new_session=True
            )
        deadline = time.monotonic() + 180
        while time.monotonic() < deadline and self.process.poll() is None:
            try:
                self.http.get("/healthz").raise_for_status()
                return self
            except httpx.HTTPError:
                time.sleep(0.1)
        self.kill()
        raise RuntimeError(f"The server did not start:\n{self.output[-3000:]}")

    def kill(self):
        if self.process and self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()

    @property
    def output(self):
        return self.log.read_text()

    def run(self, *arguments):
        command = [*self.program, *map(str, arguments)]
        return subprocess.run(command, cwd=self.folder, env=self.env, capture_output=True, text=True, timeout=300)

    def manage(self, *arguments):
        done = self.run(*arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def python(self, code):
        """Runs Django code against this server's database, and gives what it prints."""
        return self.manage("shell", "--no-imports", "--command", code)

    def meet(self, *names):
        """Makes these users in one go, because each start of Django takes a second."""
        self.people |= json.loads(self.python(MAKE_CREDENTIALS.format(names=names)))

    def person(self, name):
        if name not in self.people:
            self.meet(*{name, *CAST} - set(self.people))
        return self.people[name]

    def headers(self, user="gm"):
        return {"Authorization": f"Bearer {self.person(user)['token']}"}

    def call(self, method, path, body=None, user="gm"):
        return self.http.request(method, f"/api/v1/{path}", json=body, headers=self.headers(user))

    def api(self, method, path, body=None, user="gm"):
        reply = self.call(method, path, body, user)
        assert reply.is_success, f"{method} {path} {body} gave {reply.status_code}: {reply.text}"
        return reply.json()

    def campaign(self, system="dnd4e", name="The Sunken Road", **fields):
        return ServedCampaign(self, self.api("POST", "campaigns/", {"name": name, "system": system, **fields})["id"])


class ServedCampaign:
    """Sets a scene over the REST API. `page` is the address of its campaign page."""

    def __init__(self, server, campaign_id):
        self.server, self.id = server, campaign_id
        self.page = f"/c/{campaign_id}/"

    def api(self, method, route, body=None, user="gm"):
        return self.server.api(method, f"campaigns/{self.id}/{route}", body, user)

    def character(self, name, player=None, **sheet):
        character = self.api("POST", "characters/", {"name": name, "max_hp": 40, **sheet})["id"]
        if player:
            self.hand_over(character, player)
        return character

    def hand_over(self, character, player):
        code = self.api("POST", "invites/", {"character": character})["code"]
        self.server.api("POST", f"invites/{code}/accept/", {}, player)

    def foe(self, name, hidden=False, **sheet):
        return self.do("add_creature", sheet={"name": name, "max_hp": 40, **sheet}, hidden=hidden)["id"]

    def rule(self, rule, applies_to="party", characters=None, **options):
        self.api(
            "PUT", f"rules/{rule}/", {"applies_to": applies_to, "options": options, "characters": characters or {}}
        )

    def do(self, type, user="gm", **fields):
        return self.api("POST", "commands/", {"type": type, **fields}, user)["result"]

    def begin(self, *order):
        """Starts round 1 of the running encounter, in this order."""
        for place, creature in enumerate(order):
            self.do("set_initiative", creature=creature, value=max(30 - 2 * place, 0))
        self.do("next_turn")

    def table(self, user="gm"):
        return self.api("GET", "table/", user=user)
