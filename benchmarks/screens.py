"""A table's six screens as bare sockets, which read the same HTML streams as the pages."""

import asyncio
import re
from time import perf_counter
from typing import Self

import httpx

from benchmarks.fight import EVERYONE, commands
from tests.server import ServedCampaign

PATIENCE_SECONDS = 20


def cookie(campaign: ServedCampaign, user: str) -> str:
    return "; ".join(f"{name}={value}" for name, value in campaign.server.person(user)["cookies"].items())


class Screens:
    def __init__(self, campaign: ServedCampaign) -> None:
        self.campaign, self.commands = campaign, commands(campaign)
        # As each GM's laptop has. A shared pool would send most commands down one connection, to one worker.
        self.client = httpx.AsyncClient(
            base_url=campaign.server.url,
            trust_env=False,
            timeout=PATIENCE_SECONDS,
            limits=httpx.Limits(keepalive_expiry=60),
        )
        self.streams: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []

    async def open(self, users: list[str] = EVERYONE) -> Self:
        for user in users:
            reader, writer = await asyncio.open_connection("127.0.0.1", self.campaign.server.port, limit=2**22)
            headers = f"Host: 127.0.0.1\r\nCookie: {cookie(self.campaign, user)}\r\n"
            writer.write(f"GET {self.campaign.page}play/stream/?parts HTTP/1.1\r\n{headers}\r\n".encode())
            self.streams.append((reader, writer))
        await self.show(0)
        return self

    async def close(self) -> None:
        await self.client.aclose()
        for _, writer in self.streams:
            writer.close()

    async def show(self, revision: int) -> None:
        async with asyncio.timeout(PATIENCE_SECONDS):
            for reader, _ in self.streams:
                shown = -1
                while shown < revision:
                    frame = re.search(rb"^id: (\d+)$", await reader.readuntil(b"\n\n"), re.MULTILINE)
                    shown = int(frame[1]) if frame else shown

    async def play(self) -> float:
        """Milliseconds from sending a command until every screen has all of its result."""
        campaign, command, start = self.campaign, next(self.commands), perf_counter()
        route = f"/api/v1/campaigns/{campaign.id}/commands/"
        reply = await self.client.post(route, json=command, headers=campaign.server.headers())
        await self.show(reply.raise_for_status().json()["revision"])
        return (perf_counter() - start) * 1000
