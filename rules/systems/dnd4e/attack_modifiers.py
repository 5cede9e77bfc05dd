"""What conditions and circumstances do to attacks, defenses and checks."""

from collections.abc import Iterator

from rules.core.attacks.attack_rolls import Attack
from rules.core.effects.conditions import conditions, effects_with, has
from rules.game import Game
from rules.mechanics.play_card import PlayCard
from rules.numbers import HALF, Quantity, Term
from rules.rule import Rule
from rules.systems.dnd4e.conditions import CANNOT_FLANK, GRANTS_ADVANTAGE

SITUATIONS = {
    "flanking": "Flanking",
    "combat-advantage": "Combat advantage",
    "charge": "Charge",
    "cover": "Cover",
    "superior-cover": "Superior cover",
    "concealment": "Concealment",
    "total-concealment": "Total concealment",
    "adjacent": "Ranged, but adjacent",
    "coup-de-grace": "Coup de grace",
}

rule = Rule()


@rule.modifies("attack")
def combat_advantage(game: Game, attack: Quantity) -> Iterator[Term]:
    if has(game, attack.subject, "blinded"):
        return  # It needs a target that the attacker can see.
    reason = None
    if attack.other:
        reason = has(game, attack.other, *GRANTS_ADVANTAGE, *(["prone"] if "melee" in attack.tags else []))
    if reason:
        yield Term(f"Combat advantage ({reason})".replace(" (granting-combat-advantage)", ""), 2)
    elif "combat-advantage" in attack.tags:
        yield Term("Combat advantage", 2)
    elif "flanking" in attack.tags and not has(game, attack.subject, *CANNOT_FLANK):
        yield Term("Combat advantage (flanking)", 2)


@rule.modifies("attack")
def hindrances(game: Game, attack: Quantity) -> Iterator[Term]:
    held = conditions(game, attack.subject)
    yield from (Term(name.capitalize(), -2) for name in ("prone", "restrained") if name in held)
    marks = effects_with(game, attack.subject, "marked") if attack.other else []
    if any(f"target:{mark.source}" not in attack.tags for mark in marks):
        yield Term("Marked", -2)
    if "charge" in attack.tags:
        yield Term("Charge", 1)
    if "superior-cover" in attack.tags:
        yield Term("Superior cover", -5)
    elif "cover" in attack.tags:
        yield Term("Cover", -2)
    if attack.tags & {"melee", "ranged"}:
        if "blinded" in held or "total-concealment" in attack.tags:
            yield Term("Blinded" if "blinded" in held else "Total concealment", -5)
        elif "concealment" in attack.tags:
            yield Term("Concealment", -2)


@rule.modifies("defense")
def defenses(game: Game, defense: Quantity) -> Iterator[Term]:
    held = conditions(game, defense.subject)
    if "unconscious" in held:
        yield Term("Unconscious", -5)
    if "prone" in held and "ranged" in defense.tags and "adjacent" not in defense.tags:
        yield Term("Prone, at range", 2)


@rule.modifies("damage")
def weakened(game: Game, damage: Quantity) -> Iterator[Term]:
    if has(game, damage.subject, "weakened"):
        yield Term("Weakened", HALF, "scale")


@rule.modifies("damage", against=True)
def minions_ignore_misses(game: Game, damage: Quantity) -> Iterator[Term]:
    if damage.other and damage.other.sheet.rank == "minion" and "miss" in damage.tags:
        yield Term("A miss never damages a minion", 0, "override")


@rule.modifies("check")
def dulled_senses(game: Game, check: Quantity) -> Iterator[Term]:
    if check.key == "perception":
        held = conditions(game, check.subject)
        yield from (Term(name.capitalize(), -10) for name in ("blinded", "deafened") if name in held)


def no_line_of_effect(game: Game, attack: Attack | PlayCard) -> str | None:
    away = next((each for each in attack.affected(game) if has(game, each, "removed-from-play")), None)
    return f"{away} is removed from play." if away else None


rule.checks(Attack)(no_line_of_effect)
rule.checks(PlayCard)(no_line_of_effect)
