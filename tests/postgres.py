"""A throw-away PostgreSQL cluster on loopback. `python -m tests.postgres COMMAND` runs a command against one."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

DEBIAN_FOLDERS = [str(folder) for folder in Path("/usr/lib/postgresql").glob("*/bin")]
INITDB = shutil.which("initdb", path=os.pathsep.join([*DEBIAN_FOLDERS, os.environ["PATH"]]))


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def new_database(url):
    """The address of an empty database on the same server."""
    name = f"turnwright_test_{secrets.token_hex(6)}"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return urlsplit(url)._replace(path=f"/{name}").geturl()


def drop_database(url, server_url):
    with psycopg.connect(server_url, autocommit=True) as connection:
        connection.execute(f"DROP DATABASE {urlsplit(url).path[1:]} WITH (FORCE)")


class Cluster:
    def __init__(self):
        self.port = free_port()
        self.url = f"postgres://turnwright@127.0.0.1:{self.port}/postgres"
        self.owner = "postgres" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="turnwright-postgres-"))
        if self.owner:
            shutil.chown(self.folder, self.owner)
        self.run("initdb", "--username=turnwright", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
        self.start()
        return self

    def __exit__(self, *error):
        if (self.folder / "data/postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''"
        self.run("pg_ctl", "start", "--wait", "--log", self.folder / "log", "--options", options)

    def stop(self):
        """As abruptly as a crash."""
        self.run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def run(self, program, *arguments):
        command = [Path(INITDB).with_name(program), "--pgdata", self.folder / "data", *arguments]
        subprocess.run(command, user=self.owner, cwd=self.folder, stdout=subprocess.DEVNULL, check=True)


if __name__ == "__main__":
    if not INITDB:
        sys.exit("PostgreSQL is not installed.")
    with Cluster() as cluster:
        sys.exit(subprocess.call(sys.argv[1:], env={**os.environ, "DATABASE_URL": cluster.url}))
