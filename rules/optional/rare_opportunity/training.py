"""The four reactions, and which class can have which."""

import re
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from rules.fields import AnyCase, Model
from rules.sheet import Sheet

ReactionId = Literal["attack-of-opportunity", "disrupt-prey", "stand-still", "opportune-backstab"]
ListedClass = Literal[
    "knight",
    "samurai",
    "barbarian",
    "blackguard",
    "dragoon",
    "paladin",
    "bard",
    "monk",
    "ranger",
    "assassin",
    "trickster",
    "fusilier",
]

LABELS: dict[ReactionId, str] = {
    "attack-of-opportunity": "Attack of Opportunity",
    "disrupt-prey": "Disrupt Prey",
    "stand-still": "Stand Still",
    "opportune-backstab": "Opportune Backstab",
}


class Options(Model):
    counts_as: Annotated[ListedClass | None, AnyCase] = Field(
        None,
        title="Counts as",
        description="Treat a character as this class. Knight suits a fighter, and trickster a rogue.",
    )
    reaction: Annotated[ReactionId | None, AnyCase] = Field(
        None, title="A foe’s reaction", description="For foes, who have none unless they are given one."
    )


@dataclass(frozen=True)
class Training:
    reaction: ReactionId
    level: int
    innate: bool = False
    feature: str = ""


TRAINING = {
    **dict.fromkeys(("knight", "samurai"), Training("attack-of-opportunity", 1, innate=True)),
    **dict.fromkeys(("barbarian", "blackguard", "dragoon", "paladin"), Training("attack-of-opportunity", 6)),
    "bard": Training("attack-of-opportunity", 6, feature="Blade & Flourish"),
    "monk": Training("stand-still", 4),
    "ranger": Training("disrupt-prey", 4),
    **dict.fromkeys(("assassin", "trickster"), Training("opportune-backstab", 8)),
}
SUGGESTED = {"fighter": "knight", "rogue": "trickster"}


def classes(sheet: Sheet, options: Options) -> dict[str, float]:
    """Each class with its level. “Paladin 6 / Bard 2” is two; a subclass, as in “Eldritch Knight”, is neither."""
    if options.counts_as:
        return {options.counts_as: sheet.level}
    if sheet.class_levels:
        return dict(sheet.class_levels)
    parts = re.split(r"[/,+]", re.sub(r"\([^)]*\)", "", sheet.class_name.lower()))
    found = (re.fullmatch(r"(.*?)\s*([0-9]{0,2})", part.strip()) for part in parts)
    return {match[1]: int(match[2]) if match[2] else sheet.level for match in found if match}


def open_to(sheet: Sheet, options: Options) -> list[tuple[Training, str | None]]:
    """What its classes teach, each with what still stands in the way."""
    held = classes(sheet, options).items()
    return [(TRAINING[name], _obstacle(sheet, name, level)) for name, level in held if name in TRAINING]


def _obstacle(sheet: Sheet, name: str, level: float) -> str | None:
    training = TRAINING[name]
    if training.feature and not any(map(sheet.has_feature, (training.feature, training.feature.replace("&", "and")))):
        return f"A {name} needs the {training.feature} feature."
    return f"{LABELS[training.reaction]} needs {name} level {training.level}." if level < training.level else None


def given_to_a_foe(sheet: Sheet, options: Options) -> list[ReactionId]:
    """By the rule's option, or by a feature or trait of that name."""
    named = {name.casefold() for name in (*sheet.features, *(trait.name for trait in sheet.traits))}
    return [each for each, label in LABELS.items() if each == options.reaction or label.casefold() in named]
