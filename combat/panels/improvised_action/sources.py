"""Templates from the campaign's sheets and from the GM's library."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from campaign.characters.importers.dnd4e import phrases
from campaign.characters.models import LibraryPower
from combat.panels.improvised_action.labelled_lines import sort_lines
from rules.game import Game
from rules.optional.improvised_action import attack_bonus, rule
from rules.optional.improvised_action.template import Template
from rules.sheet import Power
from rules.state import Creature

_WEAPON_TOTALS = re.compile(r"[+-]\d+(, \S+ damage)?")


@dataclass(frozen=True)
class Ranked:
    key: int
    power: Template
    bonus: int


def is_encounter_attack(power: Power) -> bool:
    return power.usage == "encounter" and (power.category.lower() == "attack" or bool(power.attack or power.hit))


def fields_of(power: Power) -> dict[str, Any]:
    own = [(part.title(), getattr(power, part)) for part in ("range", "target", "trigger", "effect", "hit", "miss")]
    lines = (line.partition(": ") for line in power.text.split("\n"))
    more = [(label, text) for label, _, text in lines if not _WEAPON_TOTALS.fullmatch(text)]
    fields = sort_lines([*own, *more])
    return fields | {
        "name": power.name,
        "class_name": "" if power.class_name == power.path else power.class_name,
        "path": power.path,
        "level": power.level,
        "category": "attack",
        "keywords": power.keywords,
        "cost": power.cost or "standard",
        "kind": power.attack.kind if power.attack else phrases.attack_kind(power.range),
        "versus": phrases.defense(power.attack.versus) if power.attack else fields.get("versus"),
        "attack_ability": power.attack_ability or fields.get("attack_ability"),
    }


def from_sheet(owner: Creature, power: Power) -> dict[str, Any]:
    """A feature or racial power has no level, and counts as level 1. Any other that lacks one is asked for it."""
    level = power.level or (1 if power.category else None)
    return fields_of(power) | {
        "class_name": power.class_name or owner.sheet.class_name.partition("/")[0],
        "level": level,
    }


def from_library(row: LibraryPower, actor: Creature) -> dict[str, Any]:
    """A list of powers that several classes share belongs to the actor's class, if that is one of them."""
    fields = fields_of(row.read_power()) | {"role": row.role, "power_source": row.power_source}
    shared = attack_bonus.calling_of(actor.sheet).names.intersection(row.taken_by.split("|"))
    return fields | {"level": fields["level"] or 1} | ({"class_name": min(shared).title()} if shared else {})


def ranked(game: Game, actor: Creature, rows: Iterable[LibraryPower]) -> list[Ranked]:
    """Best attack bonus first, then the highest level. Powers with no roll of their own come last."""
    options, found = rule.options_for(game, actor), []
    for row in rows:
        if not is_encounter_attack(row.read_power()):
            continue
        try:
            power = Template.model_validate(from_library(row, actor))
        except ValidationError:
            continue  # Such as a level over 30, which the library allows and 4e does not.
        found.append(Ranked(row.pk, power, game.sum(attack_bonus.terms(actor.sheet, power, options)).total))
    return sorted(found, key=lambda each: (not each.power.defense, -each.bonus, -each.power.level))
