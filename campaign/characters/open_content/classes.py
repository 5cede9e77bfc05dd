"""Orcus files its powers by discipline. Its table of classes says who may take each one."""

from collections import defaultdict
from dataclasses import dataclass, field
from io import BytesIO


@dataclass
class Takers:
    classes: set[str] = field(default_factory=set)
    roles: set[str] = field(default_factory=set)
    power_sources: set[str] = field(default_factory=set)


def takers_by_list(workbook: bytes) -> dict[str, Takers]:
    """By the lower-case name of a discipline, or of a class for the class's own powers."""
    from openpyxl import load_workbook  # Imported here: it adds 8 MB to a server that seldom needs it.

    headers, *rows = load_workbook(BytesIO(workbook), read_only=True, data_only=True).worksheets[0].values
    takers: dict[str, Takers] = defaultdict(Takers)
    for cells in rows:
        row = {header: str(cell or "").strip().lower() for header, cell in zip(headers, cells, strict=False)}
        for name in filter(None, map(str.strip, [row["Name"], *row["Class Disciplines - List"].split(",")])):
            takers[name].classes.add(row["Name"])
            takers[name].roles.add(row["Role"])
            takers[name].power_sources.add(row["Tradition"])
    return dict(takers)
