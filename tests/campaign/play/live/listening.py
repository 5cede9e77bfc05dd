"""A client of a real server's stream."""

import json
from contextlib import contextmanager


class Listener:
    def __init__(self, response):
        self.response, self._lines = response, response.iter_lines()
        self._shown = None

    def __iter__(self):
        """Tables, until the stream ends. A second heartbeat means that what was awaited is not coming."""
        heartbeats = 0
        for line in self._lines:
            heartbeats += line.startswith(":")
            assert heartbeats < 2, "The stream is open and silent."
            if line.startswith("data:"):
                self._shown = json.loads(line[5:])
                yield self._shown

    def first(self):
        return next(iter(self))

    def at(self, revision):
        """A screen that is already there is sent nothing more."""
        if self._shown and self._shown["revision"] >= revision:
            return self._shown
        return next(table for table in self if table["revision"] >= revision)


@contextmanager
def listening(campaign, user="gm", server=None):
    server = server or campaign.server
    headers = campaign.server.headers(user) | {"Accept": "text/event-stream"}
    with server.http.stream("GET", f"/api/v1/campaigns/{campaign.id}/stream/", headers=headers) as response:
        yield Listener(response)
