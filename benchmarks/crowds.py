"""One table among many."""

import asyncio
import os
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median, quantiles

import httpx
import psycopg

from benchmarks.fight import COMMANDS_IN_A_TURN, EVERYONE, Row, copy_fight, start_fight
from benchmarks.screens import PATIENCE_SECONDS, Screens
from tests.postgres import Cluster
from tests.server import ServedCampaign, Server

A_ROUND = 12 * COMMANDS_IN_A_TURN
IDLE_STREAMS = 500
TARGETS = {40: ("p95", 4), 100: ("median", 2.5)}
"""By the number of tables in play: at most so many times one table's median."""
SECONDS_BETWEEN_COMMANDS, COMMANDS_EACH = 5, 8
ROUNDS, TABLES_IN_A_ROUND = 5, 20
CONNECTIONS = "SELECT count(*) - 1 FROM pg_stat_activity WHERE backend_type = 'client backend'"


async def latency(table: Screens) -> float:
    """Of the second round, because in the first everything is drawn for the first time."""
    return median([await table.play() for _ in range(2 * A_ROUND)][A_ROUND:])


def family(server: Server) -> list[int]:
    """The server and its workers."""
    pid = server.process.pid
    return [pid, *map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split())]


def megabytes_of_largest(server: Server) -> float:
    return max(process_status(pid, "VmRSS") for pid in family(server)) * 1024 / 1e6


def process_status(pid: int, name: str) -> int:
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(f"{name}:"))


def processor_seconds(server: Server) -> float:
    columns = (Path(f"/proc/{each}/stat").read_text().rpartition(")")[2].split() for each in family(server))
    return sum(int(each[11]) + int(each[12]) for each in columns) / os.sysconf("SC_CLK_TCK")


def idle_streams(data: Path) -> Iterator[Row]:
    with Server(data) as server:
        server.meet(*EVERYONE)
        server.kill()
        server.start()  # Only the very first start creates the database, which leaves some memory behind.
        yield asyncio.run(_idle_streams(server))


async def _idle_streams(server: Server) -> Row:
    table = await Screens(start_fight(server)).open()
    users = (EVERYONE * IDLE_STREAMS)[:IDLE_STREAMS]
    seatings = [users[first : first + len(EVERYONE)] for first in range(0, IDLE_STREAMS, len(EVERYONE))]
    others = [Screens(campaign) for campaign in copy_fight(table.campaign, len(seatings))]
    alone = await latency(table)
    for other, seating in zip(others, seatings, strict=True):
        await other.open(seating)
    among = await latency(table)
    threads, megabytes = process_status(server.process.pid, "Threads"), megabytes_of_largest(server)
    for each in (table, *others):
        await each.close()
    return Row(
        f"A command to six streams, with {IDLE_STREAMS} other streams open",
        f"{among:.0f} ms against {alone:.0f} ms: {among / alone:.2f} ×; {threads} threads; {megabytes:.0f} MB",
        "at most 1.3 ×; no thread per stream; under 150 MB",
        among / alone <= 1.3 and threads < 20 and megabytes < 150,
    )


def club(data: Path) -> Iterator[Row]:
    with Cluster() as cluster, Server(data, "--workers", "2", DATABASE_URL=cluster.url) as server:
        server.meet(*EVERYONE)
        yield from asyncio.run(_club(server, cluster))


async def _club(server: Server, cluster: Cluster) -> list[Row]:
    tables = [Screens(campaign) for campaign in copy_fight(start_fight(server), max(TARGETS))]
    alone = await latency(await tables[0].open())
    rows = []
    for number in TARGETS:
        for place, table in enumerate(table for table in tables[:number] if not table.streams):
            await table.open()
            # The evening is under way, and the tables do not all pass the turn in the same five seconds.
            for _ in range(1 + place % COMMANDS_IN_A_TURN):
                await table.play()
        rows.append(await _club_night(server, cluster, tables[:number], alone))
    for table in tables:
        await table.close()
    return rows


async def _club_night(server: Server, cluster: Cluster, tables: list[Screens], alone: float) -> Row:
    random, before = Random(1), processor_seconds(server)
    evenings = [_evening(table, random.uniform(0, SECONDS_BETWEEN_COMMANDS)) for table in tables]
    times = [time for evening in await asyncio.gather(*evenings) for time in evening]
    cost = (processor_seconds(server) - before) * 1000 / len(times)
    with psycopg.connect(cluster.url) as database:
        ((connections,),) = database.execute(CONNECTIONS)
    errors, middle, p95 = len(tables) * COMMANDS_EACH - len(times), median(times), quantiles(times, n=20)[-1]
    statistic, most = TARGETS[len(tables)]
    ratio = {"median": middle, "p95": p95}[statistic] / alone
    return Row(
        f"{len(tables)} tables of six screens, a command every {SECONDS_BETWEEN_COMMANDS} s, PostgreSQL, 2 workers",
        f"{errors} errors; median {middle:.0f} ms and p95 {p95:.0f} ms against one table's {alone:.0f} ms: "
        f"{statistic} {ratio:.1f} ×; {cost:.0f} ms of processor a command; "
        f"{megabytes_of_largest(server):.0f} MB a worker; {connections} database connections",
        f"no errors; {statistic} at most {most} ×",
        not errors and ratio <= most,
    )


async def _evening(table: Screens, offset: float) -> list[float]:
    """A command that is late because the one before was slow counts its wait too. Far too late is an error."""
    clock, times = asyncio.get_running_loop().time, []
    start = clock() + offset
    for number in range(COMMANDS_EACH):
        wait = start + number * SECONDS_BETWEEN_COMMANDS - clock()
        if -wait > PATIENCE_SECONDS:
            break
        await asyncio.sleep(wait)
        try:
            times.append(max(-wait, 0) * 1000 + await table.play())
        except (httpx.HTTPError, OSError, EOFError):
            break
    return times


def memory(data: Path) -> Iterator[Row]:
    with Server(data) as server:
        server.meet(*EVERYONE)
        campaigns = copy_fight(start_fight(server), ROUNDS * TABLES_IN_A_ROUND)
        sizes = []
        for number in range(ROUNDS):
            asyncio.run(open_play_and_close(campaigns[number::ROUNDS]))
            sizes.append(megabytes_of_largest(server))
    ratio = sizes[-1] / sizes[1]
    yield Row(
        f"Memory after {ROUNDS} rounds of {TABLES_IN_A_ROUND} tables opened and closed, against the second round",
        f"{sizes[-1]:.0f} MB against {sizes[1]:.0f} MB: {ratio:.2f} ×",
        "at most 1.2 ×",
        ratio <= 1.2,
    )


async def open_play_and_close(campaigns: list[ServedCampaign]) -> None:
    tables = [await Screens(campaign).open() for campaign in campaigns]
    for table in tables:
        for _ in range(COMMANDS_IN_A_TURN):
            await table.play()
    for table in tables:
        await table.close()
    await asyncio.sleep(1)
