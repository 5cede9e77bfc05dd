"""Which of a sheet's features are applied, for its page."""

from dataclasses import dataclass

from rules.mechanics import by_name, sources
from rules.mechanics.known_files import Known
from rules.mechanics.reader import read as read_prose
from rules.mechanics.sources import Wanted
from rules.sheet import Sheet
from rules.system import System


@dataclass(frozen=True)
class FeatureReport:
    known: list[Known]
    read: list[str]
    """Not known by name, but a power or a trait of that name was taught, or read from its text."""
    unknown: list[str]

    @property
    def applied_count(self) -> int:
        return len(self.known) + len(self.read)


def feature_report(system: System, edition: str, sheet: Sheet) -> FeatureReport:
    known, read, unknown = dict[str, Known](), list[str](), list[str]()
    working = set[str]()
    for name, thing in by_name.listings(sheet):
        wanted = Wanted(system, edition, name, thing, sheet)
        origin, _ = sources.find(wanted) if thing and (thing.mechanics or sheet.has_feature(name)) else (None, [])
        found = by_name.match(wanted)
        was_read = origin == "prose" and thing is not None and read_prose(system, thing, sheet).verdict != "none"
        if origin == "taught" or (was_read and not found):
            working.add(name.casefold())
        elif not thing and name.casefold() in working:
            read.append(name)
        elif found and found.known.section in ("features", "traits"):
            known.setdefault(found.known.name, found.known)
        elif not thing:
            unknown.append(name)
    return FeatureReport(list(known.values()), read, unknown)
