"""CSV in which text stays text."""

import csv
import re
from collections.abc import Iterable, Sequence
from io import StringIO

# Also after a semicolon or a tab, where a spreadsheet set to another separator would begin a new cell.
_FORMULA_START = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@＝＋－＠])")


def inert(cell: str | int) -> str | int:
    return _FORMULA_START.sub(r"\1'", cell) if isinstance(cell, str) else cell


def csv_file(rows: Iterable[Sequence[str | int]]) -> bytes:
    text = StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows([inert(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")
