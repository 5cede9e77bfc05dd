"""Matches a spreadsheet's columns, and reads each row by itself."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Literal

from campaign.characters.importers.building import build_power
from campaign.characters.importers.dnd5e.stat_block import challenge
from campaign.characters.importers.games import check_game
from campaign.characters.importers.reading import ImportResult, Unreadable
from campaign.characters.importers.spreadsheets.cells import Row, Tabs
from campaign.characters.importers.spreadsheets.columns import (
    CREATURES,
    POWERS,
    plain_header,
    power_columns,
    power_label,
)
from campaign.characters.importers.spreadsheets.creature_rows import creature_in, is_character
from campaign.characters.importers.spreadsheets.headers import (
    header_position,
    headers_and_rows,
    known_headers,
    unnamed_columns,
)
from campaign.characters.importers.spreadsheets.numbers import without_exponent
from campaign.characters.importers.spreadsheets.power_rows import library_power
from campaign.characters.importers.values import ABILITIES, keyword, number, tidy

Kind = Literal["character", "creature"]

_NOTHING = ("n/a", "na", "-", "–", "—", "none", "null", "nan", "?")
_SHIFTED = (
    "The header has fewer columns than the rows, which would shift the numbers. "
    "Add the missing name, or choose what each column holds."
)
_SUMS = ("total", "totals", "grand total", "subtotal", "sum", "average", "averages")
_PARTY_HEADERS = {"player", "players", "player name", "character", "character name", "pc", "hero", "class"}
_FOE_HEADERS = {"cr", "challenge", "challenge rating", "monster", "creature", "rank"}


def read_table(tabs: Tabs, system: str | None, chosen: Mapping[str, str], kind: Kind | None) -> ImportResult:
    tabs = {title: rows for title, rows in tabs.items() if rows}
    if not tabs:
        raise Unreadable("This file is empty.")
    title = next(
        (title for title, rows in tabs.items() if known_headers(rows[header_position(rows)]) > 1), next(iter(tabs))
    )
    reading = ImportResult("Spreadsheet")
    headers, rows = headers_and_rows(tabs[title], reading)
    if len(headers) < 2:
        raise Unreadable(
            "This is not a format that Turnwright knows. A spreadsheet needs columns for a name and for hit points."
        )
    unnamed = unnamed_columns(headers, rows)
    headers += unnamed
    reading.examples = {header: _example(rows, at) for at, header in enumerate(headers)}
    holds_powers = _match_columns(headers, chosen, reading)
    if holds_powers:
        check_game("a list of powers", "dnd4e", system)
    shifted = _SHIFTED if unnamed and not chosen else None
    if problem := shifted or _missing(reading, holds_powers) or _out_of_line(rows, reading):
        reading.skip(problem)
        return reading
    if holds_powers:
        _read_powers(rows, reading)
    else:
        _read_creatures(rows, reading, system, kind)
    if not reading.sheets and not reading.powers:
        reading.skip("There are no rows under the header.")
    settled = {*reading.columns, *chosen}
    if unread := [header for at, header in enumerate(headers) if header not in settled and _has_values(rows, at)]:
        reading.skip(f"These columns are not read. Match any that matter: {', '.join(unread)}.")
    for other in sorted(tabs.keys() - {title}):
        reading.skip(f"The tab “{other}”: only “{title}” is read. Save another tab as CSV to import it.")
    return reading


def _has_values(rows: list[Row], at: int) -> bool:
    return any(cell.lower() not in ("", *_NOTHING) for row in rows for cell in row.cells[at : at + 1])


def _example(rows: list[Row], at: int) -> str:
    """From the middle of the table, clear of any notes at its top."""
    middle = rows[max(0, len(rows) - 1) // 2 :]
    return next((row.cells[at][:40] for row in middle if any(row.cells[at : at + 1])), "")


def _match_columns(headers: list[str], chosen: Mapping[str, str], reading: ImportResult) -> bool:
    """Returns whether the rows are powers."""
    as_creatures, as_powers = CREATURES.match(headers), POWERS.match(headers)
    holds_powers = (
        "max_hp" not in as_creatures.values() and len({"usage", "hit", "effect", "cost"} & {*as_powers.values()}) > 1
    )
    numbered = {} if holds_powers else power_columns(headers)
    reading.headers = headers
    reading.fields = (
        POWERS.labels if holds_powers else CREATURES.labels | {field: power_label(field) for field in numbered.values()}
    )
    for header, field in chosen.items():
        if header not in headers or (field and field not in reading.fields):
            raise Unreadable(f"The column “{header[:80]}” cannot be read as “{field[:80]}”. Choose the file again.")
    if twice := [field for field, times in Counter(filter(None, chosen.values())).items() if times > 1]:
        reading.assume(f"Several columns are matched to {reading.fields[twice[0]]}. The last is used.")
    guessed = as_powers if holds_powers else as_creatures | numbered
    for header, field in as_creatures.items():
        # “Attacks” is how many, if it holds a bare number.
        if field == "attack" and plain_header(header) == "attacks" and reading.examples[header].isdigit():
            guessed[header] = "attacks"
    columns = {header: field for header, field in guessed.items() if field not in chosen.values()} | dict(chosen)
    reading.columns = {header: columns[header] for header in headers if columns.get(header)}
    return holds_powers


def _missing(reading: ImportResult, holds_powers: bool) -> str | None:
    needed = {"name": "names"} if holds_powers else {"name": "names", "max_hp": "hit points"}
    missing = [what for field, what in needed.items() if field not in reading.columns.values()]
    return (
        f"There is no column of {' or of '.join(missing)}. Add it, or choose which column it is." if missing else None
    )


def _out_of_line(rows: list[Row], reading: ImportResult) -> str | None:
    for at, header in enumerate(reading.headers):
        if reading.columns.get(header) in ("ac", "max_hp"):
            cells = [
                row.cells[at] for row in rows if at < len(row.cells) and row.cells[at].lower() not in ("", *_NOTHING)
            ]
            if sum(number(cell) is None for cell in cells) > max(1, len(cells) / 2):
                return f"The column “{header}” holds words, not numbers. Check that the header lines up with the rows."
    return None


def _records(rows: list[Row], reading: ImportResult) -> Iterator[tuple[str, dict[str, str]]]:
    """Each row's label, and its cells by field."""
    places = [(at, reading.columns[header]) for at, header in enumerate(reading.headers) if header in reading.columns]
    width = len(reading.headers)
    for row in rows:
        cells = {field: tidy(row.cells[at]) for at, field in places if at < len(row.cells) and row.cells[at]}
        record = {field: without_exponent(text) for field, text in cells.items() if text.lower() not in _NOTHING}
        label = f"Row {row.number}" + (f" ({record['name'][:40]})" if "name" in record else "")
        if any(row.cells[width:]):
            reading.skip(
                f"{label}: it has {len(row.cells)} cells and the header has {width}. "
                "Put quotation marks around any cell that holds the separator."
            )
        elif "name" not in record:
            reading.skip(f"{label}: it has no name.")
        elif keyword(record["name"]).rstrip(":") in _SUMS:
            reading.skip(f"{label}: it is taken for a sum of the other rows.")
        else:
            yield label, record


def _read_powers(rows: list[Row], reading: ImportResult) -> None:
    reading.format = "Spreadsheet of powers"
    for label, record in _records(rows, reading):
        with reading.entry(label):
            if "usage" not in record and "usage" in reading.columns.values():
                raise Unreadable("it has no usage, so it is taken for a heading.")
            reading.powers.append(build_power(library_power(record)))


def _read_creatures(rows: list[Row], reading: ImportResult, system: str | None, kind: Kind | None) -> None:
    names = {plain_header(header) for header in reading.headers}
    party = kind == "character" if kind else bool(names & _PARTY_HEADERS) and not names & _FOE_HEADERS
    if not kind and "side" not in reading.columns.values():
        reading.assume(f"The rows are {'characters' if party else 'creatures'}, going by the headers.")
    records = list(_records(rows, reading))
    abilities = [number(record.get(key)) for _, record in records for key in ABILITIES]
    scores = any(value > 10 for value in abilities if value) or all(
        value > 5 for value in abilities if value is not None
    )
    if not scores:
        reading.assume("The ability columns hold modifiers, not scores.")
    game = system or ("dnd4e" if "fortitude" in reading.columns.values() and "rank" in names else "dnd5e")
    for label, record in records:
        with reading.entry(label):
            character = party if kind else is_character(record, party)
            sheet, unread = creature_in(record, game, scores, reading)
            if game == "dnd5e" and not character and "level" in reading.columns.values():
                sheet |= challenge(record.get("level"))
            for field in unread:
                reading.skip(f"{label}: “{record[field][:40]}” is no number, so {reading.fields[field]} is left out.")
            if any("bonus" not in power["attack"] for power in sheet["powers"] if "attack" in power):
                reading.assume("An attack with damage but no bonus has +0. Set its bonus on the sheet.")
            reading.add(
                {**sheet, "xp": None, "starting_xp": sheet.get("xp")} if character else sheet, is_character=character
            )
