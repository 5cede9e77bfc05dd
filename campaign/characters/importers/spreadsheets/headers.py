"""Finds a spreadsheet's header, under any title rows."""

from collections import Counter

from campaign.characters.importers.reading import ImportResult
from campaign.characters.importers.spreadsheets.cells import Row
from campaign.characters.importers.spreadsheets.columns import (
    CREATURES,
    POWERS,
)
from campaign.characters.importers.values import tidy

_ROWS_ABOVE_A_HEADER = 20


def known_headers(row: Row) -> int:
    return max(len(CREATURES.match(row.cells)), len(POWERS.match(row.cells)))


def header_position(rows: list[Row]) -> int:
    scores = [known_headers(row) for row in rows[:_ROWS_ABOVE_A_HEADER]]
    return scores.index(max(scores))


def headers_and_rows(rows: list[Row], reading: ImportResult) -> tuple[list[str], list[Row]]:
    position = header_position(rows)
    header = rows[position]
    if not known_headers(header):
        position = next((at for at, row in enumerate(rows) if sum(map(bool, row.cells)) > 1), 0)
        header = rows[position]
        if any(cell.isdigit() for cell in header.cells):
            reading.skip("There is no header row. Add one with Name and HP, or choose what each column holds.")
            return [str(at + 1) for at in range(len(header.cells))], rows[position:]
    seen: Counter[str] = Counter()
    headers = []
    for at, cell in enumerate(header.cells, start=1):
        name = " ".join(tidy(cell).split())[:80] or str(at)
        seen[name] += 1
        headers.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return headers, [row for row in rows[position + 1 :] if row.cells != header.cells]


def unnamed_columns(headers: list[str], rows: list[Row]) -> list[str]:
    """A header that lacks a name moves every number after it, in rows that look fine too."""
    longer = [len(row.cells) for row in rows if any(row.cells[len(headers) :])]
    return [str(at + 1) for at in range(len(headers), max(longer))] if len(longer) > len(rows) / 2 else []
