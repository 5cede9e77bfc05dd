"""The number in a cell, as people type it and spreadsheets format it."""

import re
from decimal import Decimal

from campaign.characters.importers.values import number

_EXPONENT = re.compile(r"(?i)[+-]?\d(?:[.,]\d{1,15}e[+-]?|e[+-])\d{1,2}")
# A formula's error, a date, or a way of writing minus that could as well be a bracketed or open-ended number.
_DOUBTFUL = re.compile(r"#|date |\(\d+\)$|\d+-$")


def without_exponent(cell: str) -> str:
    return f"{Decimal(cell.replace(',', '.')).normalize():f}" if _EXPONENT.fullmatch(cell) else cell


def without_thousands(cell: str) -> str:
    return re.sub(r"(?<=\d)[,.' ](?=\d{3}\b)", "", cell)


def number_in(cell: str) -> int | None:
    return None if _DOUBTFUL.match(cell) else number(without_thousands(cell))
