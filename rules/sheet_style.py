"""How one game writes its sheets: which fields it has, and what it calls them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Section:
    title: str
    names: list[str]
    """Of fields. One inside another is written `attack__bonus`."""
    folded: bool = False


@dataclass(frozen=True)
class SheetStyle:
    shared_fields: str
    """With the next two, the fields that not every game has, with spaces between them."""
    character_fields: str
    foe_fields: str
    power_sections: Sequence[Section]
    usages: Mapping[str, str]
    words: Mapping[str, str] = field(default_factory=dict)
    hints: Mapping[str, str] = field(default_factory=dict)
    resistances_have_amounts: bool = True

    def own_fields(self, *, is_character: bool) -> set[str]:
        return {*self.shared_fields.split(), *(self.character_fields if is_character else self.foe_fields).split()}

    def foes_have(self, name: str) -> bool:
        return name in self.own_fields(is_character=False)


PROSE_LINES = ["range", "target", "trigger", "hit", "miss", "effect"]
