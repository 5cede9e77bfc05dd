"""Who is at the pretend table, and the circumstances that the draft asks about."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rules import Power, Sheet
from rules.block import Block, Part, blocks_in
from rules.core.attacks.attack_rolls import EXACT
from rules.core.degrees import DEGREES
from rules.mechanics.requirements.creatures import OnSheet
from rules.mechanics.requirements.general import HasEdge, HasTag, NoneOf
from rules.system import System
from rules.workshop.rule import WorkshopRule
from rules.workshop.walking import named_by, parts_in
from turnwright.pages.sentence_editor.vocabulary import actions_of

HERO, FRIEND = "hero", "friend"
FOE_NAME, WEAPON, POTION = "Ogre", "Practice sword", "Healing potion"
DIALS = {"level": (range(1, 31), 4), "die": (range(2, 20), 19), "damage": (range(1, 61), 12)}
"""The numbers that can be set at the table, each with its range and its usual value."""

DEFENSE = 15

_DEFENSES = dict.fromkeys(("ac", "fortitude", "reflex", "will"), DEFENSE)
_CHARACTER = {
    "max_hp": 40,
    "surges": 9,
    "focus_points": 2,
    "defenses": _DEFENSES,
    "abilities": {"str": 3, "dex": 2, "con": 2, "int": 1, "wis": 1, "cha": 1},
    "powers": [{"name": "Sweeping Blow", "usage": "encounter"}, {"name": "Last Stand", "usage": "daily"}],
}
_CASTER = {"spell_slots": {"1": 4, "2": 3, "3": 2}, "spell_dc": 13, "spell_attack": 5, "spell_modifier": 3}
_DECIDED_BY_THE_MOVE = {"hit", "miss", "critical", "saved", "failed", "attack", "save", "check", *DEGREES}
_DECIDED_BY_THE_MOVE |= {"succeeded", "death", "initiative", "rerolled", "hero-point", "short", "long", "self", EXACT}


@dataclass
class Trial:
    """What is being tried: a house rule, or a sheet with a card or a trait on it."""

    parts: Sequence[Part]
    rule: WorkshopRule | None = None
    sheet: Sheet | None = None
    name: str = ""
    """Of the rule, the card or the trait."""

    @cached_property
    def blocks(self) -> list[Block]:
        return list(blocks_in(list(self.parts)))

    @cached_property
    def resources(self) -> set[str]:
        """The ids of those that it keeps or names."""
        everything = [*self.parts, *(inner for each in self.parts for _, inner in parts_in(each))]
        own = [each.id for each in self.rule.counters.values()] if self.rule else []
        return {*own, *(key for each in everything for _, _, key in named_by(each))}

    @cached_property
    def words(self) -> list[str]:
        """Those that its requirements look for."""
        found = [word for each in self.blocks if isinstance(each, HasTag | OnSheet) for word in each.among]
        found += [each.edge for each in self.blocks if isinstance(each, HasEdge)]
        return list(dict.fromkeys(found))

    @cached_property
    def ruled_out(self) -> set[str]:
        """The words that it asks to be absent, which start unticked."""
        denied = (inner for each in self.blocks if isinstance(each, NoneOf) for inner in each.of)
        return {word for each in denied if isinstance(each, HasTag | OnSheet) for word in each.among}


@dataclass
class Cast:
    system: System
    trial: Trial
    dials: Mapping[str, int]
    unticked: Collection[str]

    @cached_property
    def _lines(self) -> dict[str, str]:
        asked = ((each.line, word) for each in self.trial.blocks if isinstance(each, OnSheet) for word in each.among)
        return {line: word for line, word in reversed(list(asked)) if word not in self.unticked}

    @cached_property
    def circumstances(self) -> list[str]:
        """The words that the table can tick. A move brings about the others."""
        decided = {*_DECIDED_BY_THE_MOVE, "potion", *actions_of(self.system)}
        return [word for word in self.trial.words if word not in decided]

    @cached_property
    def tags(self) -> list[str]:
        return [each for each in self.circumstances if each not in (*self.unticked, *self._lines.values())]

    @cached_property
    def blow(self) -> dict[str, Any]:
        """The ticked circumstances, as the fields of an attack."""
        system = self.system
        sorts = {"damage_types": system.damage_types, "situation": system.situations, "kind": system.attack_kinds}
        fields = {name: [each for each in self.tags if each in known] for name, known in sorts.items()}
        others = [each for each in self.tags if not any(each in found for found in fields.values())]
        return {**fields, "keywords": others, "kind": next(iter(fields["kind"]), "melee")}

    @cached_property
    def characters(self) -> dict[str, Sheet]:
        caster = _CASTER if self.system.saves else {}
        alike = {**_CHARACTER, **caster, "level": self.dials["level"]}
        usual = {key: alike | {"name": key.capitalize()} for key in (HERO, FRIEND)}
        own_lines = {line: word for line, word in self._lines.items() if line in ("class_name", "ancestry")}
        sheets = {key: Sheet.model_validate(each | own_lines) for key, each in usual.items()}
        hero = self.trial.sheet or sheets[HERO]
        weapon = {
            "name": WEAPON,
            "attack": {"bonus": 6, "kind": self.blow["kind"]},
            "damage": [{"dice": "1d8+3", "damage_types": self.blow["damage_types"]}],
            "keywords": ["weapon", *self.blow["keywords"]],
        }
        cost = "minor" if "minor" in self.system.actions else self.system.main_action
        potion = {"name": POTION, "healing": "2d4+2", "keywords": ["potion"], "cost": cost}
        given = [Power.model_validate(each) for each in (weapon, potion) if not hero.power(str(each["name"]))]
        return sheets | {HERO: hero.model_copy(update={"powers": [*hero.powers, *given]})}

    def as_ticked(self, foe: Sheet) -> Sheet:
        ranks = ("minion", "standard", "elite", "solo")
        return foe.model_copy(update={line: w for line, w in self._lines.items() if line != "rank" or w in ranks})


def foe(name: str, max_hp: int) -> dict[str, Any]:
    return {"type": "add_creature", "sheet": {"name": name, "max_hp": max_hp, "level": 4, "defenses": _DEFENSES}}
