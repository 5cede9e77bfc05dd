"""Brings a creature to where a fixed history leaves it, and takes back what its blows no longer set off."""

from dataclasses import dataclass, field
from typing import get_args

from rules.core.corrections.history import History, Mark
from rules.core.corrections.replaying import Course
from rules.core.damage import health
from rules.core.damage.aftermath import Aftermath, Cause, noting_aftermath
from rules.core.damage.vitals import REASON, Vitals, set_vitals, vitals_of
from rules.core.effects import active_effects
from rules.core.words import hit_points
from rules.game import Game
from rules.secrecy import Secret
from rules.state import Creature
from rules.triggers import Damaged


@dataclass
class Difference:
    """Between the course that a creature had and the one that it should have had."""

    creature: Creature
    old: Course
    new: Course
    lost: list[Mark] = field(default_factory=list)
    gained: list[Mark] = field(default_factory=list)
    moved: dict[Mark, Mark] = field(default_factory=dict)
    """What still happens, such as a fall, but at another blow."""

    def __post_init__(self) -> None:
        for cause in get_args(Cause):
            lost = [mark for mark in self.old.marks if mark.cause == cause and mark not in self.new.marks]
            gained = [mark for mark in self.new.marks if mark.cause == cause and mark not in self.old.marks]
            both = 0 if cause == "hurt" else min(len(lost), len(gained))
            self.moved |= dict(zip(lost[:both], gained[:both], strict=True))
            self.lost += lost[both:]
            self.gained += gained[both:]

    def last_gained(self, cause: Cause) -> Mark | None:
        return next((mark for mark in reversed(self.gained) if mark.cause == cause), None)


def settle(game: Game, history: History, difference: Difference, entry: str) -> dict[Mark, Aftermath]:
    """Gives the aftermath of each blow that now has one and had none."""
    creature, vitals = difference.creature, difference.new.vitals
    caused = {new: history.aftermath(old) for old, new in difference.moved.items()}
    before, was = health.hp(game, creature), vitals_of(game, creature)
    for mark in difference.lost:
        _take_back(game, history, mark)
    set_vitals(game, creature, vitals)
    _tell(game, creature, before, was, vitals)

    with noting_aftermath(game) as fall:
        if vitals.state in ("up", "dying") and was.state != vitals.state:
            health.stand_again(game, creature)
        creature.state = was.state if vitals.state != "up" else "up"
        health.fall(game, creature, vitals.state)
    if felled := difference.last_gained("dropped") or difference.last_gained("died"):
        caused[felled] = fall
    for mark in difference.gained:
        with noting_aftermath(game) as aftermath:
            if mark == difference.last_gained("bloodied"):
                health.note_bloodied(game, creature, before)
            elif mark.cause == "hurt" and mark.entry == entry:
                blow = difference.new.marks[mark]
                game.trigger(Damaged(creature, blow.dealt, blow.damage_types, None))
        caused.setdefault(mark, aftermath)
    return caused


def _tell(game: Game, creature: Creature, before: int, was: Vitals, now: Vitals) -> None:
    after = health.hp(game, creature)
    if change := after - before:
        game.record(creature, "hp", change, after, REASON)
        text = f"{creature} {'gets back' if change > 0 else 'loses'} {hit_points(abs(change), creature)}"
        text += creature.aside(f", and has {after}")
    else:
        text = f"{creature}’s hit points stay as they are"
    if creature.temp_hp != was.temp_hp:
        text += creature.aside(f", with {creature.temp_hp} temporary")
    for label, count in now.counts.items() if was.state == now.state else ():
        if count != was.counts.get(label, count):
            text += creature.aside(f", with {label.lower()} at {count}")
    back_up = f" {creature} is no longer down." if was.state != "up" and now.state == "up" else ""
    game.tell("corrected", f"{text}.{back_up}", creature, change=Secret(change))


def _take_back(game: Game, history: History, mark: Mark) -> None:
    aftermath, creature = history.aftermath(mark), game.creatures[mark.creature]
    for bearer in game.creatures.values():
        for effect in [each for each in bearer.effects if each.id in aftermath.effects]:
            active_effects.end(game, bearer, effect, quietly="prone" in effect.conditions)
    game.table.prompts = [prompt for prompt in game.table.prompts if prompt.id not in aftermath.prompts]
    resources = {resource.id: resource for _, resource in game.rulebook.resources}
    for holder, resource, change in aftermath.points:
        if holder in game.creatures and resource in resources:
            resources[resource].change(game, game.creatures[holder], -change, REASON)
    if mark.cause == "bloodied" and history.is_in_this_fight(mark):
        health.TIMES_BLOODIED.take_back(creature)
    elif mark.cause == "dropped" and creature.side == "party" and history.is_in_this_fight(mark):
        health.PARTY_DROPS.take_back(game.table)
