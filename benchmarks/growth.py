"""What a command costs as the log and the fight grow."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks.fight import COMMANDS_IN_A_TURN, EVERYONE, Row, commands, start_fight
from tests.server import ServedCampaign, Server

TURNS = 60
LONG_LOG = 50_000
REPEAT_THE_LOG = """
from copy import copy
from itertools import cycle
from uuid import uuid4
from campaign.play.models import LedgerLine, LogEntry, TableRow

table = TableRow.objects.get(pk={campaign!r})
played = list(LogEntry.objects.filter(campaign=table.pk, key__isnull=False).prefetch_related("ledger_lines"))
entries, lines = [], []
for revision, original in zip(range(table.revision + 1, {length} + 1), cycle(played)):
    entries.append(entry := copy(original))
    entry.pk, entry.revision, entry.key = None, revision, uuid4()
    for line in map(copy, original.ledger_lines.all()):
        line.pk, line.entry = None, entry
        lines.append(line)
LogEntry.objects.bulk_create(entries)
LedgerLine.objects.bulk_create(lines)
TableRow.objects.filter(pk=table.pk).update(revision={length})
"""


def milliseconds_per_command(*campaigns: ServedCampaign) -> list[float]:
    """The campaigns take turns, so that a busy moment slows them all alike."""
    scripts = {campaign: commands(campaign) for campaign in campaigns}
    times: dict[ServedCampaign, list[float]] = {campaign: [] for campaign in campaigns}
    for _ in range(TURNS):
        for campaign in campaigns:
            start = perf_counter()
            for command in islice(scripts[campaign], COMMANDS_IN_A_TURN):
                campaign.do(**command)
            times[campaign].append((perf_counter() - start) * 1000 / COMMANDS_IN_A_TURN)
    return [median(times[campaign]) for campaign in campaigns]


def database_bytes(server: Server) -> int:
    with closing(sqlite3.connect(server.data / "turnwright.sqlite3")) as database:
        return database.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()[0]


def ratio(measure: str, large: float, small: float, most: float) -> Row:
    result = f"{large:.1f} ms against {small:.1f} ms: {large / small:.2f} ×"
    return Row(measure, result, f"at most {most} ×", large / small <= most)


def measure(data: Path) -> Iterator[Row]:
    with Server(data) as server:
        server.meet(*EVERYONE)
        old, new, crowded = start_fight(server), start_fight(server), start_fight(server, creatures=120)

        before = database_bytes(server)
        milliseconds_per_command(old)
        stored = (database_bytes(server) - before) / (TURNS * COMMANDS_IN_A_TURN)

        server.python(REPEAT_THE_LOG.format(campaign=old.id, length=LONG_LOG))
        with_log, plain, with_crowd = milliseconds_per_command(old, new, crowded)
        yield ratio(f"A command with {LONG_LOG:,} log entries, against a new campaign", with_log, plain, 1.2)
        yield ratio("A command with 120 creatures, against 12", with_crowd, plain, 8)
        yield Row("Stored per command, with indexes", f"{stored / 1000:.2f} kB", "under 2 kB", stored < 2000)
