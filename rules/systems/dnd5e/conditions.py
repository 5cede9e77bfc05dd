"""What conditions and circumstances do to rolls, speed and actions."""

from collections.abc import Iterator

from rules.core.attacks.attack_rolls import Attack
from rules.core.effects.conditions import conditions, effects_with, has
from rules.core.saves.own_saves import SAVE_SITUATIONS
from rules.core.saves.saving_throws import SavingThrow
from rules.core.space.movement import speed
from rules.game import Game
from rules.mechanics.play_card import PlayCard
from rules.numbers import Quantity, Stage, Term
from rules.rule import Rule
from rules.state import Creature
from rules.systems.dnd5e.vocabulary import SITUATIONS, is_2024
from rules.triggers import Activity

rule = Rule()

DEFENSELESS = ("paralyzed", "petrified", "stunned", "unconscious")
COVER = {"cover": 2, "three-quarters-cover": 5}
SOCIAL_SKILLS = ("deception", "intimidation", "performance", "persuasion")


def is_close(tags: frozenset[str]) -> bool:
    """Whether an attack comes from within 5 ft."""
    return "point-blank" in tags or ("melee" in tags and "at-reach" not in tags)


def sees(game: Game, watcher: Creature, other: Creature) -> bool:
    return not (has(game, watcher, "blinded") or has(game, other, "invisible"))


def _each(game: Game, creature: Creature, stage: Stage, *names: str, label: str = "{}") -> Iterator[Term]:
    held = conditions(game, creature)
    return (Term(label.format(name).capitalize(), 0, stage) for name in names if name in held)


def _is_from(game: Game, creature: Creature, condition: str, source: Creature) -> bool:
    return any(effect.source == source.id for effect in effects_with(game, creature, condition))


@rule.modifies("attack", "save", "check", "initiative")
def called_edges(game: Game, roll: Quantity) -> Iterator[Term]:
    if "advantage" in roll.tags:
        yield Term("Situation", stage="advantage")
    if "disadvantage" in roll.tags:
        yield Term("Situation", stage="disadvantage")


@rule.modifies("defense", "save")
def cover(game: Game, quantity: Quantity) -> Iterator[Term]:
    if quantity.key in ("ac", "dex"):
        yield from (
            Term(SITUATIONS[name], bonus, type="cover") for name, bonus in COVER.items() if name in quantity.tags
        )


@rule.supplies(SAVE_SITUATIONS)
def situations_of_a_save(game: Game, creature: Creature) -> tuple[str, ...]:
    return ("advantage", "disadvantage", *COVER)


@rule.modifies("attack", "check", "initiative")
def fear_and_poison(game: Game, roll: Quantity) -> Iterator[Term]:
    if not has(game, roll.subject, "petrified"):
        yield from _each(game, roll.subject, "disadvantage", "poisoned")
    for effect in effects_with(game, roll.subject, "frightened"):
        source = game.creatures.get(effect.source or "")
        if not effect.source or (source and source.alive and not source.hidden):
            yield Term("Frightened", stage="disadvantage")
            return


@rule.modifies("attack")
def own_attacks(game: Game, attack: Quantity) -> Iterator[Term]:
    attacker, target = attack.subject, attack.other
    yield from _each(game, attacker, "disadvantage", "blinded", "prone", "restrained")
    yield from _each(game, attacker, "advantage", "invisible")
    watched = not target or (sees(game, target, attacker) and not has(game, target, "incapacitated"))
    if {"ranged", "point-blank"} <= attack.tags and watched:
        yield Term("An enemy within 5 ft", stage="disadvantage")
    grapples = effects_with(game, attacker, "grappled") if is_2024(game) and target else []
    if target and any(effect.source not in (None, target.id) for effect in grapples):
        yield Term("Grappled by another", stage="disadvantage")


@rule.modifies("attack", against=True)
def attacks_against(game: Game, attack: Quantity) -> Iterator[Term]:
    if target := attack.other:
        label = "Target is {}"
        yield from _each(game, target, "advantage", "blinded", "restrained", *DEFENSELESS, label=label)
        yield from _each(game, target, "disadvantage", "invisible", label=label)
        yield from _each(game, target, "advantage" if is_close(attack.tags) else "disadvantage", "prone", label=label)


@rule.modifies("check", against=True)
def the_charmer_is_persuasive(game: Game, check: Quantity) -> Iterator[Term]:
    if check.other and check.key in SOCIAL_SKILLS and _is_from(game, check.other, "charmed", check.subject):
        yield Term("Target is charmed", stage="advantage")


@rule.modifies("save")
def restrained_saves(game: Game, save: Quantity) -> Iterator[Term]:
    if save.key == "dex":
        yield from _each(game, save.subject, "disadvantage", "restrained")


@rule.modifies("automatic_failure")
def defenseless_saves(game: Game, save: Quantity) -> Iterator[Term]:
    if save.key in ("str", "dex"):
        yield from _each(game, save.subject, "override", *DEFENSELESS)


@rule.modifies("speed")
def held_in_place(game: Game, quantity: Quantity) -> Iterator[Term]:
    stunned = () if is_2024(game) else ("stunned",)
    names = ("grappled", "restrained", "paralyzed", "petrified", "unconscious", *stunned)
    return _each(game, quantity.subject, "override", *names)


@rule.modifies("cost")
def crawling(game: Game, cost: Quantity) -> Iterator[Term]:
    if "walk" in cost.tags and cost.key == "movement" and has(game, cost.subject, "prone"):
        yield Term("Crawling", game.number(Quantity("crawling", cost.subject), Term("Prone", 2, "base")).total, "scale")


@rule.modifies("actions")
def no_actions(game: Game, budget: Quantity) -> Iterator[Term]:
    if budget.key != "movement":
        yield from _each(game, budget.subject, "override", "incapacitated")


@rule.checks(Activity)
def able_to_act(game: Game, activity: Activity) -> str | None:
    creature = activity.creature
    if activity.cost not in ("movement", "none") and (state := has(game, creature, *DEFENSELESS, "incapacitated")):
        return f"{creature} is {state}."
    if "move" in activity.tags and not any(speed(game, creature, mode) for mode in creature.sheet.speeds):
        cause = has(game, creature, *DEFENSELESS, "grappled", "restrained")
        return f"{creature} is {cause}, and cannot move." if cause else f"{creature}’s speed is 0."
    return None


def _spares_the_charmer(game: Game, command: Attack | SavingThrow | PlayCard) -> str | None:
    if not (actor := game.creatures.get(command.actor or "")) or not has(game, actor, "charmed"):
        return None
    harmed = command.harmed(game) if isinstance(command, PlayCard) else command.affected(game)
    charmer = next((each for each in harmed if _is_from(game, actor, "charmed", each)), None)
    return f"{actor} is charmed by {charmer}, and cannot harm them." if charmer else None


rule.checks(Attack)(_spares_the_charmer)
rule.checks(SavingThrow)(_spares_the_charmer)
rule.checks(PlayCard)(_spares_the_charmer)
