"""Reads what each game knows by name: the YAML files in `rules/systems/GAME/known/`. See docs/mechanics.md."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from typing import Any, Literal

import yaml
from pydantic import Field, TypeAdapter, ValidationError

from rules.block import Mechanic, Mechanics
from rules.errors import describe
from rules.fields import Model, Name, Phrase, Prose, Word
from rules.mechanics.language import Prices

Section = Literal["features", "traits", "spells", "items"]
SECTIONS: tuple[Section, ...] = ("features", "traits", "spells", "items")

_GAP = re.compile(r"\$(dice|dc|number|type)\b")
_EXAMPLES = {"dice": "2d6", "dc": "15", "number": "5", "type": "fire"}
_MECHANICS: TypeAdapter[list[Mechanic]] = TypeAdapter(Mechanics)


class Known(Model):
    """One feature, trait, spell or item. Of several with one name, the first that fits a sheet stands."""

    section: Section
    name: Name
    also: list[Name] = Field([], description="Other spellings.")
    like: re.Pattern[str] | None = Field(None, description="For spellings that cannot be listed, in lower case.")
    text: Prose = Field("", description="What it does, in our own words.")
    line: Phrase = Field("", description="For its closed card, where the usual summary reads badly.")
    left: Prose = Field("", description="What it leaves to the table.")
    edition: Word | None = None
    class_name: Word | None = Field(None, alias="class", description="The sheet must have that class.")
    needs: list[Name] = Field([], description="The sheet must list one of these too.")
    without: list[Name] = Field([], description="The sheet must list none of these.")
    says: list[str] = Field([], description="Where the sheet prints its text, that must have all these words.")
    includes: list[Name] = Field([], description="Entries that come with it, listed or not.")
    uses: int | str | None = Field(None, description="Behind the price `$use`, where the sheet does not count them.")
    returns: Literal["encounter", "short_rest", "long_rest"] = "long_rest"
    mechanics: list[Any] = []
    adds_prices: Prices = Field([], description="In place of mechanics: a power keeps its own card, which costs these.")

    @cached_property
    def _json(self) -> str:
        return json.dumps(self.mechanics)

    @cached_property
    def gaps(self) -> frozenset[str]:
        """The numbers that it takes from the sheet's own text."""
        return frozenset(_GAP.findall(self._json))

    def built(self, printed: Mapping[str, str], counted_by: str | None = None) -> tuple[Mechanic, ...]:
        """`counted_by` names the sheet's power that holds its uses."""
        key = re.sub(r"[^a-z0-9]+", "_", plain_name(self.name).replace("'", ""))[:24].strip("_")
        price = {"kind": "use", "power": counted_by} if counted_by else {"kind": "spend", "resource": key}
        filled = _GAP.sub(lambda gap: printed[gap[1]], self._json)
        mechanics = _validated(filled.replace('"$use"', json.dumps(price)))
        if self.uses is None or counted_by:
            return mechanics
        counter = {"kind": "counter", "key": key, "label": self.name, "start": self.uses, "maximum": self.uses}
        return (*mechanics, *_validated(json.dumps([counter | {"returns": self.returns}])))


@lru_cache(maxsize=2048)
def _validated(text: str) -> tuple[Mechanic, ...]:
    return tuple(_MECHANICS.validate_python(json.loads(text)))


@lru_cache(maxsize=8192)
def plain_name(name: str) -> str:
    return " ".join(name.casefold().replace("’", "'").replace("-", " ").split())


@dataclass
class Shelf:
    entries: list[Known] = field(default_factory=list)
    by_name: dict[str, list[Known]] = field(default_factory=dict)
    patterns: list[tuple[re.Pattern[str], Known]] = field(default_factory=list)
    headings: list[str] = field(default_factory=list)
    """What files put in front of a name, as in “Fighting Style: Archery”."""

    def spellings(self, name: str) -> list[str]:
        """As it stands, without a remark in brackets, and without a heading."""
        whole = plain_name(name)
        bare = re.split(r" [(\[]", whole, maxsplit=1)[0]
        heading = next((each for each in self.headings if bare.startswith(each)), "")
        return list(dict.fromkeys([whole, bare, bare.removeprefix(heading).lstrip(": ")]))

    def named(self, name: str) -> list[Known]:
        listed = [known for spelling in self.spellings(name) for known in self.by_name.get(spelling, ())]
        return listed or [known for like, known in self.patterns if like.search(plain_name(name))]


@cache
def shelf(game: str) -> Shelf:
    """Raises ValueError, naming the file and the entry, if anything in it is not valid."""
    found, folder = Shelf(), files(f"rules.systems.{game}") / "known"
    for file in sorted(folder.iterdir(), key=lambda each: each.name) if folder.is_dir() else ():
        contents = yaml.load(file.read_text("utf-8"), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        if unknown := set(contents) - {*SECTIONS, "headings", "shared"}:
            raise ValueError(f"{game}/known/{file.name} has a section “{min(unknown)}”, which is not read.")
        found.headings += map(plain_name, contents.get("headings", ()))
        for section in SECTIONS:
            found.entries += (
                read_entry(f"{game}/known/{file.name}", section, each) for each in contents.get(section, ())
            )
    for known in sorted(found.entries, key=lambda each: SECTIONS.index(each.section)):
        for name in (known.name, *known.also):
            found.by_name.setdefault(plain_name(name), []).append(known)
    found.patterns = [(known.like, known) for known in found.entries if known.like]
    if missing := {name for known in found.entries for name in known.includes if not found.named(name)}:
        raise ValueError(f"{game}/known includes “{min(missing)}”, which has no entry.")
    return found


def read_entry(file: str, section: Section, fields: dict[str, Any]) -> Known:
    try:
        known = Known.model_validate({"section": section, **fields})
        known.built(_EXAMPLES)
    except ValidationError as error:
        raise ValueError(f"{file}, {fields.get('name')}: {describe(error)}") from None
    return known
