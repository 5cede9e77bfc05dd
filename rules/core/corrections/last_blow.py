"""Remembers who was hit or rolled in the latest command, and offers them a reaction to it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import Field

from rules.core.cards import powers
from rules.core.corrections.seen_rolls import SeenRoll, rolls_so_far
from rules.core.turns import actions
from rules.dice import Formula
from rules.effect import Until
from rules.engine.reaction_change import OF_A_ROLL, How, Keep
from rules.fields import Model
from rules.game import Game
from rules.memory import Slot
from rules.offers import Input, Offer, Panel
from rules.rule import PANELS, Rule, Supply
from rules.state import Creature
from rules.triggers import Attacked, CommandEnded, D20Rolled, Damaged, EncounterEnded, TurnEnded, TurnStarted

rule = Rule()


@dataclass(frozen=True)
class Remedy:
    """A reaction that a game or a rule gives a creature. It is paid for on the table as it was before the hit."""

    id: str
    label: str
    how: How
    after: Literal["struck", "rolled"] = "struck"
    amount: int = 0
    cost: str = "none"
    until: Until | None = None
    note: str = ""
    pay: Callable[[Game, Creature], None] | None = None
    why_not: Callable[[Game, Creature], str | None] | None = None
    """Also asked after the hit, to draw its button, so it must not mind that the creature is now down."""
    suits: Callable[[frozenset[str]], bool] | None = None
    """Whether it works against damage of those types and keywords."""
    fits: Callable[[Game, Creature, SeenRoll], bool] | None = None
    """Whether its holder can change that roll, which may be another's. Default: their own first."""
    for_an_ally: bool = False
    """It answers a blow to an ally, and never one to its holder."""
    times: int = 1
    """With `fits`, how often it can go on one roll."""
    dice: Formula | None = None
    """Rolled for its `amount`."""
    keep: Keep | None = None
    afterwards: Callable[[Game, SeenRoll], None] | None = None
    """Given the roll as it came out, once the command is resolved again."""
    rule: Rule | None = None
    """The optional rule to credit."""

    def is_for(self, holder: Creature, struck: Creature) -> bool:
        return struck is not holder and struck.is_ally_of(holder) if self.for_an_ally else struck is holder


REMEDIES: Supply[Remedy] = Supply("remedies")


class Replay(Model):
    command: dict[str, Any]
    by_gm: bool
    characters: list[str] = []
    dice: list[tuple[int, int]] = []
    reactions: list[dict[str, Any]] = []


class LastBlow(Model):
    attacked: list[str] = []
    damaged: list[str] = []
    damage_tags: dict[str, list[str]] = {}
    rolled: list[str] = []
    attackers: list[str] = []
    rolls: list[SeenRoll] = []
    private: bool = False
    replay: Replay | None = Field(None, description="Kept once the command's own log entry has been replaced.")

    @property
    def involved(self) -> set[str]:
        return {*self.attacked, *self.damaged, *self.rolled}

    def rolls_of(self, creature: str) -> list[SeenRoll]:
        return [each for each in self.rolls if each.creature == creature]

    def open_to(self, game: Game, actor: Creature, roller: str, remedy: Remedy) -> list[int]:
        """The places, among that creature's rolls, of those that the actor can still change with this."""
        same = [r for r in self.replay.reactions if r.get("remedy") == remedy.id] if self.replay else []
        taken = [r.get("roll") for r in same if (r["actor"], r.get("target") or r["actor"]) == (actor.id, roller)]
        return [
            place
            for place, roll in enumerate(self.rolls_of(roller))
            if taken.count(place) < remedy.times
            and _has_room(roll, remedy.how)
            and (remedy.fits and remedy.fits(game, actor, roll))
        ]

    def has_used(self, actor: Creature, remedy: Remedy) -> bool:
        reactions = self.replay.reactions if self.replay else []
        return any((each["actor"], each.get("remedy")) == (actor.id, remedy.id) for each in reactions)

    def allows(self, creature: str, remedy: Remedy) -> bool:
        if remedy.after == "rolled":
            return creature in self.rolled
        if remedy.suits and not remedy.suits(frozenset(self.damage_tags.get(creature, ()))):
            return False
        fitting = {
            "defense": self.attacked,
            "miss": self.attacked,
            "reroll": self.attacked + self.rolled,
            "redirect": self.attacked + self.damaged,
        }
        return creature in fitting.get(remedy.how, self.rolled if remedy.how in OF_A_ROLL else self.damaged)


def _has_room(roll: SeenRoll, how: How) -> bool:
    """A check against a DC that only the GM knows has no result yet, and the GM shifts it."""
    if how not in ("better", "worse") or (roll.best is None and "check" in roll.tags):
        return True
    return roll.best is not None and not (how == "better" and roll.best)


LAST_BLOW = Slot("last_blow", LastBlow)


@rule.watches(CommandEnded)
def remember(game: Game, ended: CommandEnded) -> None:
    moved_on = any(isinstance(each, (TurnStarted, TurnEnded, EncounterEnded)) for each in game.happened)
    if moved_on or not game.command.repeatable:
        LAST_BLOW.clear(game.table)
        return
    last = LastBlow(replay=LAST_BLOW.read(game.table).replay if game.replaces else None, private=game.command.private)
    for trigger in game.happened:
        if isinstance(trigger, Attacked) and trigger.outcome != "miss":
            last.attacked.append(trigger.target.id)
            last.attackers = list(dict.fromkeys([*last.attackers, trigger.creature.id]))
        elif isinstance(trigger, Damaged):
            last.damaged.append(trigger.creature.id)
            last.damage_tags.setdefault(trigger.creature.id, sorted(trigger.tags))
        elif isinstance(trigger, D20Rolled):
            last.rolled.append(trigger.creature.id)
    last.rolls = rolls_so_far(game) if last.rolled else []
    LAST_BLOW.write(game.table, last if last.involved else LastBlow())


def remedy_offers(game: Game, creature: Creature, last: LastBlow) -> Iterator[Offer]:
    involved = (game.creatures[each] for each in sorted(last.involved) if each in game.creatures)
    seen = list(filter(game.sender.sees, involved))
    for remedy in (each for each in game.gather(REMEDIES, creature) if not each.fits):
        if remedy.after == "rolled" and last.has_used(creature, remedy):
            continue
        for struck in seen:
            if remedy.is_for(creature, struck) and last.allows(struck.id, remedy):
                whom = {"target": struck.id} if remedy.for_an_ally else {}
                label = f"{remedy.label}, for {struck.name}" if whom else remedy.label
                # A hit that was called has no total to hold against the new defense.
                called = {"how": "miss"} if remedy.how == "defense" and not last.rolled else {}
                yield Offer(
                    f"{label}, and the attack misses" if called else label,
                    {"type": "react", "actor": creature.id, "remedy": remedy.id, **whom, **called},
                    _own_roll(remedy),
                    note=remedy.note,
                    refusal=remedy.why_not(game, creature) if remedy.why_not else None,
                    rolls=remedy.how == "reroll",
                )


def _own_roll(remedy: Remedy) -> list[Input]:
    return [Input("amount", "Your own roll, if any", "number", minimum=1, required=False)] if remedy.dice else []


def _offers(game: Game, creature: Creature, last: LastBlow) -> Iterator[Offer]:
    command = {"type": "react", "actor": creature.id}
    hit, hurt = creature.id in last.attacked, creature.id in last.damaged
    paying, amount = _paying(game, creature), Input("amount", "By", "number", minimum=1)
    if hit:
        lasting = {
            "this_turn_end": "This turn",
            "target_turn_start": "Until my next turn",
            "target_turn_end": "Through my next turn",
        }
        until = Input("until", "Lasts beyond this attack", "choice", lasting, required=False)
        yield Offer("Raise my defense", {**command, "how": "defense"}, [amount, until, *paying])
        yield Offer("Force a reroll", {**command, "how": "reroll"}, paying, rolls=True)
        yield Offer("It misses after all", {**command, "how": "miss"}, paying)
    if hurt:
        yield Offer("Halve the damage", {**command, "how": "halve"}, paying)
        yield Offer("Reduce the damage", {**command, "how": "reduce"}, [amount, *paying])
    if hit or hurt:
        yield Offer("Redirect it", {**command, "how": "redirect"}, [Input("to", "To", "creature"), *paying])
    elif creature.id in last.rolled:
        yield Offer("Roll it again", {**command, "how": "reroll", "cost": "none"}, paying[1:], rolls=True)
        yield Offer("Add to it", {**command, "how": "add", "cost": "none"}, [amount, *paying[1:]])


def _ways_to_change_a_roll(game: Game, creature: Creature, last: LastBlow) -> Iterator[Offer]:
    rollers = [game.creatures[each] for each in dict.fromkeys(last.rolled) if each in game.creatures]
    for remedy in (each for each in game.gather(REMEDIES, creature) if each.fits):
        for roller in filter(game.sender.sees, rollers):
            rolls = last.rolls_of(roller.id)
            for place in last.open_to(game, creature, roller.id, remedy):
                whose = "" if roller is creature else f", for {roller.name}"
                which = f", roll {place + 1} of {len(rolls)}" if len(rolls) > 1 else ""
                command = {"type": "react", "actor": creature.id, "target": roller.id, "roll": place}
                yield Offer(
                    f"{remedy.label}{whose}{which}",
                    command | {"remedy": remedy.id},
                    _own_roll(remedy),
                    note=remedy.note,
                    refusal=remedy.why_not(game, creature) if remedy.why_not else None,
                    rolls=remedy.how == "reroll",
                )


def _paying(game: Game, creature: Creature) -> list[Input]:
    reaction = game.system.actions[game.system.reaction]
    cost = Input("cost", "Costs", "choice", {reaction.id: reaction.label, "none": "No action"}, default=reaction.id)
    fitting = (reaction.id, *actions.UNCOUNTED)
    usable = {p.name: p.name for p in creature.sheet.powers if p.cost in fitting and not powers.exhausted(creature, p)}
    return [cost, Input("power", "Using", "choice", usable, required=False)] if usable else [cost]


def open_to(game: Game, creature: Creature) -> LastBlow | None:
    """The last blow, if this creature had a part in it that the sender may know of."""
    last = LAST_BLOW.read(game.table)
    return last if creature.id in last.involved and (game.sender.is_gm or not last.private) else None


def own_reactions(*offers: Offer) -> Panel:
    """What the creature's sheet gives it, which stays in view."""
    return Panel("own-reactions", "Use a reaction", list(offers), urgent=True)


def _after_that_roll(offers: list[Offer]) -> Panel:
    """The chance passes with the next command, so it stays in view."""
    return Panel("after-roll", "After that roll", offers, urgent=True)


@rule.supplies(PANELS)
def reaction_panel(game: Game, creature: Creature) -> Iterator[Panel]:
    if last := open_to(game, creature):
        remedies, others = list(remedy_offers(game, creature, last)), _offers(game, creature, last)
        if creature.id in last.attacked + last.damaged:
            yield own_reactions(*remedies)
            yield Panel("react", "React to that hit", list(others), folded=True, urgent=True)
        else:
            if usable := [each for each in remedies if not each.refusal]:
                yield _after_that_roll(usable)
            refused = [each for each in remedies if each.refusal]
            yield Panel("react", "Change that roll", [*refused, *others], folded=True)
    elif any(each.for_an_ally for each in game.gather(REMEDIES, creature)):
        last = LAST_BLOW.read(game.table)
        offers = [each for each in remedy_offers(game, creature, last) if not each.refusal]
        if offers and (game.sender.is_gm or not last.private):
            yield own_reactions(*offers)


@rule.supplies(PANELS)
def after_the_roll(game: Game, creature: Creature) -> Iterator[Panel]:
    if any(each.fits for each in game.gather(REMEDIES, creature)):
        last = LAST_BLOW.read(game.table)
        offers = [each for each in _ways_to_change_a_roll(game, creature, last) if not each.refusal]
        if offers and (game.sender.is_gm or not last.private):
            yield _after_that_roll(offers)
