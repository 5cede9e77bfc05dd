"""Auras and zones. Each is an effect on its owner, which gives it a duration, and a list of who is inside."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from rules.command import ActorCommand, Command, Ids, Result
from rules.core.damage import health
from rules.core.damage.dealing import Harm, deal
from rules.core.effects import active_effects, modifiers
from rules.core.effects.active_effects import inflict
from rules.core.effects.conditions import tagged
from rules.core.rolls import dice_term
from rules.core.words import names
from rules.dice import Formula
from rules.effect import Edge, Effect, EffectSpec, Modifier, SimpleEffect, Until
from rules.errors import Unknown
from rules.fields import AnyCase, Bonus, DiceText, Id, Model, Name, Phrase, Rounds, Word, Words
from rules.game import Game
from rules.memory import Slot
from rules.numbers import Quantity, Term
from rules.rule import Rule
from rules.secrecy import veil
from rules.state import Creature
from rules.triggers import Died, EffectEnded, EncounterEnded, Left, TurnEnded, TurnStarted

rule = Rule()


class Zone(Model):
    inside: Ids = []
    acts_at: Annotated[Edge, AnyCase] = Field("start", description="Of each turn of those inside.")
    damage: DiceText | None = None
    damage_types: Words = []
    healing: DiceText | None = None
    effect: EffectSpec | None = Field(None, description="Given each time that it acts.")
    modifiers: Annotated[list[Modifier], Field(max_length=20)] = Field([], description="They count while inside.")
    note: Phrase = Field("", description="A reminder, logged each time that it acts.")


class Zones(Model):
    by_effect: dict[str, Zone] = {}


ZONES = Slot("zones", Zones)


class AddZone(ActorCommand, Zone):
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


def zones(game: Game) -> Iterator[tuple[Creature, Effect, Zone]]:
    if ZONES.is_kept_by(game.table):
        known = ZONES.read(game.table).by_effect
        for owner in game.creatures.values():
            yield from ((owner, each, known[each.id]) for each in owner.effects if each.id in known)


def _store(game: Game, effect: Effect, zone: Zone | None) -> None:
    others = {key: each for key, each in ZONES.read(game.table).by_effect.items() if key != effect.id}
    ZONES.write(game.table, Zones(by_effect=others | ({effect.id: zone} if zone else {})))


def _title(owner: Creature, effect: Effect) -> str:
    return veil(effect.name, "something") if owner.hidden else effect.name


@rule.handles(AddZone)
def add_zone(game: Game, command: AddZone) -> Result:
    owner, inside = game.creature(command.actor), command.affected(game)
    zone = Zone(**{name: getattr(command, name) for name in Zone.model_fields})
    zone.damage_types = zone.damage_types or list(filter(None, [command.damage_type]))
    if command.condition:
        lasting: Until = "this_turn_end" if zone.acts_at == "start" else "target_turn_end"
        zone.effect = EffectSpec(condition=command.condition, until=lasting)
    if command.modifies and command.modifies_by:
        zone.modifiers = [*zone.modifiers[:19], Modifier(to=command.modifies, amount=command.modifies_by)]
    for spec in filter(None, (zone.effect, SimpleEffect(name=command.name, modifiers=zone.modifiers))):
        active_effects.check(game, spec)
    marker = SimpleEffect(name=command.name, until=command.until, rounds=command.rounds)
    effect = active_effects.give(game, owner, marker, owner, tags=("zone",), quietly=True)
    _store(game, effect, zone)
    game.tell("zone_added", f"{owner} makes {command.name}, with {names(inside)} inside.", owner, zone=effect.id)
    return {"id": effect.id}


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


def _act(game: Game, creature: Creature, edge: Edge) -> None:
    for owner, effect, zone in list(zones(game)):
        if zone.acts_at != edge or creature.id not in zone.inside or not creature.alive:
            continue
        title = _title(owner, effect)
        if zone.note:
            game.tell("reminder", f"{creature} is in {title}: {zone.note}", creature, gm_only=not owner.is_open)
        if zone.damage:
            amount = max(0, int(dice_term(game, Formula.parse(zone.damage)).amount))
            deal(game, creature, [Harm(amount, frozenset(zone.damage_types))], source=owner, reason=title)
        if zone.healing and creature.alive:
            health.heal(game, creature, max(0, int(dice_term(game, Formula.parse(zone.healing)).amount)), f"In {title}")
        if zone.effect:
            inflict(game, creature, zone.effect, owner)


@rule.on(TurnStarted)
def act_at_the_start(game: Game, creature: Creature, started: TurnStarted) -> None:
    _act(game, creature, "start")


@rule.on(TurnEnded)
def act_at_the_end(game: Game, creature: Creature, ended: TurnEnded) -> None:
    _act(game, creature, "end")


@rule.modifies(*modifiers.QUANTITIES)
def while_inside(game: Game, quantity: Quantity) -> Iterator[Term]:
    for owner, effect, zone in zones(game):
        if quantity.subject.id in zone.inside:
            yield from modifiers.terms_of(zone.modifiers, quantity, _title(owner, effect))


@rule.on(EffectEnded)
def forget_the_zone(game: Game, owner: Creature, ended: EffectEnded) -> None:
    if "zone" in ended.effect.tags:
        _store(game, ended.effect, None)


@rule.on(Died)
def auras_die_with_their_owner(game: Game, owner: Creature, died: Died) -> None:
    for effect in tagged(game, owner, "zone"):
        if effect.until == "sustained" or not (effect.until or effect.duration):
            active_effects.end(game, owner, effect)


@rule.on(Left)
def zones_leave_with_their_owner(game: Game, owner: Creature, left: Left) -> None:
    for effect in tagged(game, owner, "zone"):
        active_effects.end(game, owner, effect, quietly=True)


@rule.watches(EncounterEnded)
def everyone_steps_out(game: Game, ended: EncounterEnded) -> None:
    for _, effect, zone in list(zones(game)):
        _store(game, effect, zone.model_copy(update={"inside": []}))
