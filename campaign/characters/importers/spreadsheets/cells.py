"""The rows of a CSV, TSV or xlsx file, as text."""

import csv
import warnings
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from io import BytesIO, StringIO
from itertools import islice
from zipfile import BadZipFile, ZipFile

from campaign.characters.importers.limits import MAX_ELEMENTS, check_count, check_xml
from campaign.characters.importers.reading import Unreadable

MAX_COLUMNS = 300
_MAX_LINES = 1_100_000
_MAX_UNPACKED = 60 * 1024 * 1024
_MAX_PACKING = 200
_MAX_CELL_ELEMENTS = 2_000_000
_MAX_TABS = 20
_DAMAGED = "This xlsx file is cut off or damaged. Save or download it again."


@dataclass(frozen=True)
class Row:
    number: int
    cells: list[str]


Tabs = dict[str, list[Row]]


def rows_of_text(text: str) -> Tabs:
    if text.count("\n") + text.count("\r") > _MAX_LINES:
        raise Unreadable("This file has over a million lines. Split it into smaller files.")
    lines = StringIO(text, newline="")
    separator = text[4] if text[:4].lower() == "sep=" and text[4:5].strip("\r\n") else _separator(text[:50_000])
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        return {"": _filled(reader)}
    except csv.Error:
        raise Unreadable(f"A cell near line {reader.line_num:,} never ends. Look for a stray quotation mark.") from None


def _separator(opening: str) -> str:
    """The one that splits the most of the first rows alike. A title or prose in a cell throws csv.Sniffer."""

    def regularity(separator: str) -> tuple[int, int]:
        rows = csv.reader(StringIO(opening, newline=""), delimiter=separator, skipinitialspace=True)
        widths = [len(row) for row in islice(rows, 40) if len(row) > 1]
        return max(((widths.count(width), width) for width in widths), default=(0, 0))

    return max("\t;,|", key=regularity)


def _filled(rows: Iterable[Sequence[object]]) -> list[Row]:
    filled = []
    for number, values in enumerate(islice(rows, _MAX_LINES), start=1):
        if any(values) and any(cells := [_as_text(value) for value in values[:MAX_COLUMNS]]):
            filled.append(Row(number, cells))
            check_count(len(filled) - 1)
    return filled


def _as_text(value: object) -> str:
    if isinstance(value, date):
        # Spreadsheets turn a challenge rating of 1/4 into a date: 4 January or 1 April.
        low, high = sorted((value.month, value.day))
        return f"1/{high}" if low == 1 and high in (2, 4, 8) else f"date {value:%d %B}"
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value).strip()


def rows_of_workbook(data: bytes) -> Tabs:
    from openpyxl import load_workbook  # Imported here: it adds 8 MB to a server that seldom needs it.

    try:
        _check_archive(data)
        with warnings.catch_warnings(action="ignore"):
            workbook = load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
            tabs = {}
            for tab in workbook.worksheets[:_MAX_TABS]:
                tab.reset_dimensions()
                tabs[tab.title] = _filled(tab.iter_rows(values_only=True))
                check_count(sum(map(len, tabs.values())) - len(tabs))
            return tabs
    except (BadZipFile, zlib.error, OSError, EOFError, LookupError, ValueError, TypeError, SyntaxError, RuntimeError):
        raise Unreadable(_DAMAGED) from None


def _check_archive(data: bytes) -> None:
    """zipfile never unpacks more than a part declares, so the declared sizes can be trusted."""
    if data.count(b"PK\x01\x02") > 2000:
        raise Unreadable("This archive has too many parts to be a spreadsheet.")
    with ZipFile(BytesIO(data)) as archive:
        parts = archive.infolist()
        unpacked = sum(part.file_size for part in parts)
        if unpacked > min(_MAX_UNPACKED, max(_MAX_PACKING * len(data), 1_000_000)):
            raise Unreadable("This file unpacks to far more than a spreadsheet should. Save the rows as CSV.")
        if "xl/workbook.xml" not in archive.namelist():
            raise Unreadable("This is an archive or document, not an xlsx workbook. Unpack it, or save it as xlsx.")
        allowance = _MAX_CELL_ELEMENTS
        for part in parts:
            with archive.open(part) as stream:
                if part.filename.endswith((".xml", ".rels")):
                    streamed = part.filename.startswith(("xl/worksheets/", "xl/sharedStrings"))
                    allowance -= check_xml(stream, allowance if streamed else min(allowance, MAX_ELEMENTS))
