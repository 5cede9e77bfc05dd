"""Auras and zones. Each is an effect on its owner, which gives it a duration, and a list of who is inside."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from rules.block import Mechanics
from rules.command import ActorCommand, Command, Ids, Result
from rules.core.effects import active_effects, modifiers
from rules.core.words import names
from rules.effect import Edge, Effect, EffectSpec, Modifier, SimpleEffect, Until
from rules.engine.upgrades.steps.mechanics import as_mechanics
from rules.errors import Unknown, validate
from rules.fields import AnyCase, Bonus, DiceText, Id, Model, Name, Phrase, Rounds, Word, Words
from rules.game import Game
from rules.mechanics.carried import CARRIED, Carried
from rules.memory import Slot
from rules.numbers import Quantity, Term
from rules.rule import Rule
from rules.secrecy import veil
from rules.state import Creature
from rules.triggers import Died, EffectEnded, EncounterEnded, ForOne, Left

rule = Rule()


class Zone(Model):
    inside: Ids = []
    modifiers: Annotated[list[Modifier], Field(max_length=20)] = Field([], description="They count while inside.")
    mechanics: Mechanics = Field([], description="Whoever is inside carries them.")


class PlainZone(Zone):
    """Short for one trigger among its mechanics."""

    acts_at: Annotated[Edge, AnyCase] = Field("start", description="Of each turn of those inside.")
    damage: DiceText | None = None
    damage_types: Words = []
    healing: DiceText | None = None
    effect: EffectSpec | None = Field(None, description="Given each time that it acts.")
    note: Phrase = Field("", description="A reminder, logged each time that it acts.")


@dataclass(frozen=True)
class EnteredZone(ForOne):
    zone: str


class Zones(Model):
    by_effect: dict[str, Zone] = {}


ZONES = Slot("zones", Zones)


class AddZone(ActorCommand, PlainZone):
    """Makes an aura or a zone, owned by the actor. With no duration it lasts while its owner lives."""

    type: Literal["add_zone"] = "add_zone"
    name: Name
    until: Annotated[Until, AnyCase] | None = None
    rounds: Rounds | None = None
    damage_type: Word | None = Field(None, description="Short for `damage_types` with one.")
    condition: Word | None = Field(None, description="Short for an effect that lasts to the end of the victim's turn.")
    modifies: Word | None = Field(None, description="With `modifies_by`, short for one modifier.")
    modifies_by: Bonus = 0

    def affected(self, game: Game) -> list[Creature]:
        return [game.creature(each) for each in self.inside]


class SetZone(Command):
    """Says who is inside a zone: the whole list, or one creature that steps in or out."""

    type: Literal["set_zone"] = "set_zone"
    zone: Id
    inside: Ids = []
    creature: Id | None = None
    is_inside: bool = True

    def authorize(self, game: Game) -> None:
        owner, _ = active_effects.find_effect(game, self.zone)
        game.controlled(self.creature if self.creature and not game.sender.controls(owner) else owner.id)

    def affected(self, game: Game) -> list[Creature]:
        return [game.creature(each) for each in ([self.creature] if self.creature else self.inside)]


def _by_effect(game: Game) -> dict[str, Zone]:
    """Every roll asks, so what is stored is read once until it is replaced."""
    if not (stored := game.table.slot(ZONES.key)):
        return {}
    seen, known = game.read_once.get(ZONES.key, (None, {}))
    if seen is not stored:
        known = ZONES.read(game.table).by_effect
        game.read_once[ZONES.key] = stored, known
    return known


def zones(game: Game) -> Iterator[tuple[Creature, Effect, Zone]]:
    if known := _by_effect(game):
        for owner in game.creatures.values():
            yield from ((owner, each, known[each.id]) for each in game.effects(owner) if each.id in known)


def _store(game: Game, effect: Effect, zone: Zone | None) -> None:
    others = {key: each for key, each in _by_effect(game).items() if key != effect.id}
    ZONES.write(game.table, Zones(by_effect=others | ({effect.id: zone} if zone else {})))


def _owned(game: Game, owner: Creature) -> list[Effect]:
    return [each for each in owner.effects if each.id in _by_effect(game)]


def _title(owner: Creature, effect: Effect) -> str:
    return veil(effect.name, "something") if owner.hidden else effect.name


@rule.handles(AddZone)
def add_zone(game: Game, command: AddZone) -> Result:
    zone = PlainZone(**{name: getattr(command, name) for name in PlainZone.model_fields})
    zone.damage_types = zone.damage_types or list(filter(None, [command.damage_type]))
    if command.condition:
        lasting: Until = "this_turn_end" if zone.acts_at == "start" else "target_turn_end"
        zone.effect = EffectSpec(condition=command.condition, until=lasting)
    if command.modifies and command.modifies_by:
        zone.modifiers = [*zone.modifiers[:19], Modifier(to=command.modifies, amount=command.modifies_by)]
    for spec in filter(None, (zone.effect, SimpleEffect(name=command.name, modifiers=zone.modifiers))):
        active_effects.check(game, spec)
    as_mechanics(described := zone.model_dump(mode="json", exclude_defaults=True))
    marker = SimpleEffect(name=command.name, until=command.until, rounds=command.rounds)
    return {"id": make(game, game.creature(command.actor), marker, validate(Zone, described)).id}


def make(
    game: Game,
    owner: Creature,
    marker: SimpleEffect,
    zone: Zone,
    tags: tuple[str, ...] = (),
    values: Mapping[str, int] | None = None,
    rule: Rule | None = None,
) -> Effect:
    effect = active_effects.give(game, owner, marker, owner, rule=rule, tags=tags, values=values, quietly=True)
    _store(game, effect, zone)
    inside = names(game.creatures[each] for each in zone.inside)
    game.tell("zone_added", f"{owner} makes {effect.name}, with {inside} inside.", owner, zone=effect.id)
    return effect


@rule.handles(SetZone)
def set_zone(game: Game, command: SetZone) -> None:
    if not (found := next((each for each in zones(game) if each[1].id == command.zone), None)):
        raise Unknown("That zone is gone.")
    owner, effect, zone = found
    were = [game.creatures[each] for each in zone.inside if each in game.creatures]
    named = command.affected(game)
    if command.creature:
        inside = [each for each in were if each not in named] + named * command.is_inside
    else:
        inside = [*dict.fromkeys(named), *(each for each in were if not game.sender.sees(each))]
    _store(game, effect, zone.model_copy(update={"inside": [each.id for each in inside]}))
    text = veil(names(inside), names([each for each in inside if not each.hidden]))
    game.tell("zone_changed", f"Inside {effect.name}: {text}.", owner)
    for creature in (each for each in inside if each not in were):
        game.trigger(EnteredZone(creature, effect.id))


@rule.supplies(CARRIED)
def carried_while_inside(game: Game, creature: Creature) -> list[Carried]:
    if not game.table.slot(ZONES.key) or not any(creature.id in zone.inside for zone in _by_effect(game).values()):
        return []
    around = [(effect, zone) for _, effect, zone in zones(game) if creature.id in zone.inside]
    return [Carried(each, effect.name, effect=effect) for effect, zone in around for each in zone.mechanics]


@rule.modifies(*modifiers.QUANTITIES)
def while_inside(game: Game, quantity: Quantity) -> Iterator[Term]:
    for owner, effect, zone in zones(game):
        if quantity.subject.id in zone.inside:
            yield from modifiers.terms_of(zone.modifiers, quantity, _title(owner, effect))


@rule.on(EffectEnded)
def forget_the_zone(game: Game, owner: Creature, ended: EffectEnded) -> None:
    if ended.effect.id in _by_effect(game):
        _store(game, ended.effect, None)


@rule.on(Died)
def auras_die_with_their_owner(game: Game, owner: Creature, died: Died) -> None:
    for effect in _owned(game, owner):
        if effect.until == "sustained" or not (effect.until or effect.duration):
            active_effects.end(game, owner, effect)


@rule.on(Left)
def zones_leave_with_their_owner(game: Game, owner: Creature, left: Left) -> None:
    for effect in _owned(game, owner):
        active_effects.end(game, owner, effect, quietly=True)


@rule.watches(EncounterEnded)
def everyone_steps_out(game: Game, ended: EncounterEnded) -> None:
    for _, effect, zone in list(zones(game)):
        _store(game, effect, zone.model_copy(update={"inside": []}))
