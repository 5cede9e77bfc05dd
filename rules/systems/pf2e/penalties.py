"""What conditions and circumstances do to numbers."""

from collections.abc import Iterator

from rules.core.effects.conditions import conditions, has, tagged
from rules.game import Game
from rules.numbers import Quantity, Term
from rules.rule import Rule
from rules.state import Creature
from rules.systems.pf2e.vocabulary import SAVES, SKILL_ABILITIES

_ABILITIES = {"ac": "dex", "fortitude": "con", "reflex": "dex", "will": "wis", **SKILL_ABILITIES}
_HAMPERED_BY = {
    "str": "enfeebled",
    "dex": "clumsy",
    "con": "drained",
    "int": "stupefied",
    "wis": "stupefied",
    "cha": "stupefied",
}
_COVER = {"lesser-cover": 1, "cover": 2, "greater-cover": 4}

rule = Rule()


def _key(quantity: Quantity) -> str:
    """The defense, save or skill. An attack's own key is what it is aimed at."""
    if quantity.name == "initiative":
        return quantity.key or "perception"
    if quantity.name == "check" and "lore" in quantity.key.split():
        return "lore"
    return quantity.key if quantity.name in ("defense", "save", "check") else ""


def _ability(quantity: Quantity) -> str | None:
    tags, scores = quantity.tags, quantity.subject.sheet.abilities
    match quantity.name:
        case "attack" | "dc" if "spell" in tags:
            return "int"
        case "attack":
            nimble = "finesse" in tags and scores.get("dex", 0) > scores.get("str", 0)
            return "dex" if nimble or "melee" not in tags else "str"
        case "damage":
            by_arm = "melee" in tags or any(tag.startswith("thrown") for tag in tags)
            return "str" if by_arm and "spell" not in tags else None
    return _ABILITIES.get(_key(quantity))


@rule.modifies("attack", "damage", "defense", "save", "check", "initiative", "dc")
def valued_conditions(game: Game, quantity: Quantity) -> Iterator[Term]:
    if held := conditions(game, quantity.subject):
        general = () if quantity.name == "damage" else ("frightened", "sickened")
        for name in (*general, _HAMPERED_BY.get(_ability(quantity) or "", "")):
            if name in held:
                yield Term(f"{name.capitalize()} {held[name]}", -held[name], type="status")


@rule.modifies("attack", "defense", "save", "check", "initiative")
def other_conditions(game: Game, quantity: Quantity) -> Iterator[Term]:
    if not (held := conditions(game, quantity.subject)):
        return
    key = _key(quantity)
    for name, penalty, kind, counts in (
        ("off-guard", -2, "circumstance", key == "ac"),
        ("prone", -2, "circumstance", quantity.name == "attack"),
        ("unconscious", -4, "status", key in ("ac", "perception", "reflex")),
        ("blinded", -4, "status", key == "perception"),
        ("deafened", -2, "status", key == "perception" and (quantity.name == "initiative" or "sound" in quantity.tags)),
        ("fascinated", -2, "status", key in SKILL_ABILITIES),
        ("fatigued", -1, "status", key == "ac" or key in SAVES),
    ):
        if counts and name in held:
            yield Term(name.capitalize(), penalty, type=kind)
    if key == "ac" and "petrified" in held:
        yield Term("Petrified", 9, "override")


@rule.modifies("defense", "save")
def circumstances(game: Game, quantity: Quantity) -> Iterator[Term]:
    covers, creature = set(quantity.tags & _COVER.keys()), quantity.subject
    if tagged(game, creature, "taking cover") and (
        "cover" in covers or ("ranged" in quantity.tags and has(game, creature, "prone"))
    ):
        covers = {"greater-cover"}
    for name in covers:
        if quantity.key == "ac" or (quantity.key == "reflex" and name != "lesser-cover"):
            yield Term(game.system.situations[name], _COVER[name], type="circumstance")
    if quantity.key == "ac" and "flanking" in quantity.tags:
        yield Term("Flanked", -2, type="circumstance")
    if quantity.key == "ac" and quantity.other and has(game, quantity.other, "hidden", "undetected"):
        yield Term("Unseen attacker", -2, type="circumstance")


@rule.modifies("defense")
def save_dc(game: Game, quantity: Quantity) -> Iterator[Term]:
    """A save's DC is 10 plus all that the save would get."""
    creature, key = quantity.subject, quantity.key
    if key in SAVES and key not in creature.sheet.defenses:
        yield Term(SAVES[key], creature.sheet.saves.get(key, 0), "base")
        for effect in game.effects(creature):
            general = (each for each in effect.modifiers if each.to == "saves" and not (each.only or each.against))
            yield from (Term(effect.name, each.amount, type=each.type) for each in general)


@rule.modifies("speed")
def encumbered(game: Game, quantity: Quantity) -> Iterator[Term]:
    if has(game, quantity.subject, "encumbered"):
        # No penalty takes a Speed below 5 feet.
        yield Term("Encumbered", -min(10, max(0, quantity.subject.sheet.speeds.get(quantity.key, 0) - 5)))


def drain_per_point(creature: Creature) -> int:
    return max(1, int(creature.sheet.level))


@rule.modifies("max_hp")
def drained(game: Game, quantity: Quantity) -> Iterator[Term]:
    if value := conditions(game, quantity.subject).get("drained"):
        yield Term(f"Drained {value}", -value * drain_per_point(quantity.subject))
