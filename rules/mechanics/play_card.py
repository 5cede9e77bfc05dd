"""Playing a card: all that it says, as one command."""

from collections import deque
from dataclasses import replace
from itertools import zip_longest
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Field, model_validator

from rules.command import MAX_TARGETS, ActorCommand, Ids, Result, check_corrections
from rules.core.attacks.strikes import AgainstOne, Effects
from rules.core.cards import powers, spells
from rules.core.corrections.last_blow import LAST_BLOW
from rules.core.corrections.react import last_replay, resolve_again
from rules.core.degrees import DEGREES, Degree
from rules.core.effects import active_effects
from rules.core.policies.costs import CHOSEN
from rules.core.saves.saving_throws import TargetsSave
from rules.core.words import plural
from rules.errors import Malformed, NotYours, Refusal
from rules.fields import Amount, AnyCase, Bonus, Count, Id, Name, Natural, Word, Words
from rules.game import Game
from rules.mechanics import carried
from rules.mechanics.action_names import action_kind
from rules.mechanics.kinds.additions import narrowed
from rules.mechanics.kinds.cards import Card, Playable, find_card, spell_levels
from rules.mechanics.kinds.extras import Ticked, extras_for
from rules.mechanics.language import run, unmet
from rules.mechanics.occasion import Occasion
from rules.mechanics.outcomes.effects import GiveEffect, as_outcomes
from rules.mechanics.outcomes.rolls import MAX_ATTACKS, Attack, Roll
from rules.mechanics.play import CardPlayed, Play
from rules.mechanics.sentences import in_words
from rules.mechanics.targets import ME
from rules.sheet import Power
from rules.state import Creature
from rules.system import AttackOutcome
from rules.triggers import Activity


class Correction(AgainstOne, TargetsSave):
    """What differs for one target."""


class PlayCard(ActorCommand, spells.SlotChoice):
    """Does all that a card says. The fields from `outcome` on correct its first attack or save by hand."""

    type: Literal["play_card"] = "play_card"
    card: Name
    target: Id | None = None
    targets: Ids | None = Field(None, description="In place of `target`; the result is then `{results: {ID: …}}`.")
    extras: Annotated[list[Name], Field(max_length=20)] = Field([], description="Add-ons, by name.")
    called: Annotated[list[Annotated[Literal[AttackOutcome, Degree], AnyCase]], Field(max_length=1000)] = Field(
        [], description="Results for its attacks and saves, in order, in place of rolling."
    )
    choice: Name | None = Field(None, description="For a card that offers several things. Default: the first.")
    points: Count | None = Field(None, description="How many to spend, where the card leaves that open.")
    anew: bool = Field(False, description="Pay in full, though the card still lasts. Naming a `slot` does so too.")
    cost: Word | None = Field(None, description="In place of the card's own kind of action.")
    thrown: bool = Field(False, description="For a melee weapon that can be thrown.")
    keywords: Words = Field([], description="Added to the card's own.")
    interrupt: bool = Field(False, description="It comes before the last hit, which is resolved again.")
    naturals: Annotated[list[Natural], Field(max_length=MAX_ATTACKS)] = Field([], description="Each attack's d20.")
    totals: Annotated[list[Bonus], Field(max_length=MAX_ATTACKS)] = Field([], description="Each attack's total.")
    amount: Amount | None = Field(None, description="Its healing, or damage that needs no d20, as called out.")
    ask: bool = Field(True, description="Players get a prompt, and roll their own saves.")
    outcome: AttackOutcome | None = Field(None, description="For every target.")
    degree: Degree | None = Field(None, description="For every target.")
    damage_total: Amount | None = Field(None, description="The damage as called out. Nothing is added to it.")
    half_on_miss: bool = False
    knock_out: bool = False
    effects: Effects = Field([], description="Added to a hit or a failed save, or to a card with no roll.")
    miss_effects: Effects = []
    success_effects: Effects = []
    critical_effects: Effects = Field([], description="Added to a critical failure, in place of `effects`.")
    each: Annotated[dict[Id, Correction], Field(max_length=MAX_TARGETS)] = Field({}, description="By target.")

    @model_validator(mode="after")
    def _targets_differ(self) -> Self:
        if self.target and self.targets:
            raise ValueError("Choose a target, or several targets")
        if self.targets and len(set(self.targets)) < len(self.targets):
            raise ValueError("A target is listed twice")
        return self

    def playable(self, game: Game) -> Playable:
        actor = game.creature(self.actor)
        found = find_card(game, actor, self.card, anew=self.anew or self.slot is not None)
        if not (playable := found.thrown(game, actor) if self.thrown else found):
            raise Refusal(f"{found.power.name} cannot be thrown.")
        power = playable.power
        if self.keywords:
            power = power.model_copy(update={"keywords": [*power.keywords, *self.keywords]})
        return replace(playable, power=power, card=narrowed(playable.card, self.choice))

    def in_words(self, game: Game) -> str:
        slot = f"a {game.system.spell_level_word} {self.slot} slot" if self.slot else ""
        amount = f"{self.amount} as called out" if self.amount is not None else ""
        details = ", ".join(filter(None, [self.choice, slot, *self.extras, amount]))
        return f"{self.card} ({details})" if details else self.card

    def authorize(self, game: Game) -> None:
        game.controlled(self.actor)
        for target in self.affected(game):
            own = self.each.get(target.id)
            if own and own.resists is not None and not game.sender.controls(target):
                raise NotYours("That is the GM’s to decide.")

    def affected(self, game: Game) -> list[Creature]:
        if self.playable(game).card.aim == "self":
            return []
        return [game.creature(each) for each in self.targets or filter(None, [self.target])]

    def harmed(self, game: Game) -> list[Creature]:
        return self.affected(game) if self.playable(game).card.aim in ("enemies", "area") else []


@carried.rule.handles(PlayCard)
def play_card(game: Game, command: PlayCard) -> Result:
    if command.interrupt:
        return _interrupt(game, command)
    actor, playable = game.creature(command.actor), command.playable(game)
    card, targets = playable.card, _targets(game, command, playable.card)
    by_hand = (command.effects, command.miss_effects, command.success_effects, command.critical_effects)
    active_effects.check_all(game, *by_hand, *(own.effects for own in command.each.values()))
    play = Play(
        command,
        playable.power,
        card.lead,
        deque(each for each in command.called if each in get_args(AttackOutcome)),  # type: ignore[misc]
        deque(each for each in command.called if each in DEGREES),
        deque(zip_longest(command.naturals, command.totals)),
        command.amount,
    )
    occasion = replace(playable.occasion(game, actor), them=targets, targets=targets, play=play)
    rolling = replace(occasion, tags=occasion.tags | roll_tags(playable) | set(command.situation))
    game.forbid(objection(game, playable, rolling))
    play.extras = _ticked(game, actor, rolling, command.extras)
    passed_over = _passed_over(game, actor, rolling, play.extras) if isinstance(card.lead, Attack) else []
    occasion = _pay(game, playable, occasion, actor)
    if not isinstance(card.lead, Attack):
        powers.tell_used(game, actor, playable.power)
    for extra in play.extras:
        extra.begin(game)
    if card.again:
        run(game, occasion, [_lasting(playable)])
    run(game, occasion, card.then if card.lead else [*card.then, *as_outcomes(command.effects)])
    game.trigger(CardPlayed(actor, playable, play, passed_over))
    results: dict[str, Any] = {each.id: play.results.get(each.id, {}) for each in targets}
    return {"results": results} if command.targets and card.aim != "self" else next(iter(results.values()), {})


def _interrupt(game: Game, command: PlayCard) -> Result:
    last = LAST_BLOW.read(game.table)
    replay = last_replay(game, in_time=bool(last.attacked or last.damaged))
    resolve_again(game, replay, command.model_copy(update={"interrupt": False}))
    if last.attacked and not last.rolled:
        game.tell("reminder", "That hit was called with no roll. Say that it misses after all, if it does.")
    return None


def _targets(game: Game, command: PlayCard, card: Card) -> tuple[Creature, ...]:
    targets = command.affected(game)
    check_corrections(command.each, targets)
    if not targets and card.aim in ("enemies", "anyone") and card.then:
        raise Malformed("Choose a target first.")
    return tuple(targets) or ((game.creature(command.actor),) if card.aim in ("self", "allies") else ())


def roll_tags(playable: Playable) -> frozenset[str]:
    lead = playable.card.lead
    return lead.tags(playable.power) if isinstance(lead, Roll) else frozenset()


def paying_power(playable: Playable) -> Power:
    """Playing a card again is not casting it again, so no rule must find the spell by its name."""
    power = playable.power
    if not playable.is_repeat:
        return power
    name = f"{power.name[:100]} again"
    return Power(name=name, cost=power.cost, count=power.count, keywords=playable.card.keywords)


def shortfall(game: Game, playable: Playable, occasion: Occasion, actor: Creature) -> str | None:
    return next(filter(None, (price.shortfall(game, occasion, actor) for price in playable.card.prices)), None)


def objection(game: Game, playable: Playable, occasion: Occasion) -> str | None:
    card = playable.card
    for about in [occasion.about(each) for each in occasion.them] or [occasion]:
        if missing := unmet(game, about, card.only_if):
            return f"{occasion.name} works only if {in_words(missing)}."
    return None


def _ticked(game: Game, actor: Creature, occasion: Occasion, names: list[str]) -> list[Ticked]:
    known = {each.name.casefold(): each for each in extras_for(game, actor, occasion)} if names else {}
    # A rider counts anyway, so naming it is no fault.
    riders = {
        (getattr(each.mechanic, "name", None) or each.name).casefold()
        for each in carried.carried(game, actor, "riders")
    }
    names = [name for name in names if name.casefold() in known or name.casefold() not in riders]
    if unknown := next((name for name in names if name.casefold() not in known), None):
        raise Refusal(f"{actor} has no extra called “{unknown}”.")
    return [known[name] for name in dict.fromkeys(map(str.casefold, names))]


def _passed_over(
    game: Game, actor: Creature, occasion: Occasion, ticked: list[Ticked]
) -> list[tuple[Ticked, Creature]]:
    """The extras that were not ticked, each with a target that it suits. The attack may use up what they need."""
    names = {each.name for each in ticked}
    others = (each for each in extras_for(game, actor, occasion) if each.name not in names)
    return [
        (each, target)
        for each in others
        if each.extra.when != "played" and not each.shortfall(game)
        for target in occasion.targets
        if not each.lacks(game, target)
    ]


def at_slot(occasion: Occasion, power: Power, level: int) -> Occasion:
    """With the numbers that a slot of that level settles."""
    values = {**occasion.values, **spell_levels(power, level)}
    return replace(occasion, values=values, effect_tags=(*occasion.effect_tags, *([f"slot:{level}"] if level else [])))


def is_one_attack(playable: Playable) -> bool:
    """Whether it is a plain attack, whose card says nothing of several targets."""
    lead, card = playable.card.lead, playable.card
    is_plain = isinstance(lead, Attack) and lead.times == 1 and card.most_targets is None and card.aim != "area"
    return is_plain and playable.power.attack is not None


def _times_paid(game: Game, playable: Playable, activity: Activity, targets: int) -> int:
    """A game may count a weapon as one attack for each target."""
    return max(1, game.system.attacks_made(activity.tags, targets)) if is_one_attack(playable) else 1


def _pay(game: Game, playable: Playable, occasion: Occasion, actor: Creature) -> Occasion:
    """Gives the occasion with the numbers that paying settled."""
    assert occasion.play
    card, power, command, extras = playable.card, paying_power(playable), occasion.play.command, occasion.play.extras
    if power.slot is not None:
        spell = spells.spell_of(game, powers.activity(game, actor, power))
        level = spells.level_paid(game, actor, spell.slot) if spell and spell.slot else power.slot
        occasion = at_slot(occasion, power, level)
    game.forbid(shortfall(game, playable, occasion, actor))
    tags = [*roll_tags(playable), *command.situation, *(f"target:{each.id}" for each in occasion.targets)]
    changed = (action_kind(game, each.extra.cost) for each in extras if each.extra.cost)
    cost, activity = command.cost or next(changed, None), powers.activity(game, actor, power, None, *tags)
    for _ in range(_times_paid(game, playable, activity, len(occasion.targets))):
        powers.spend_power(game, actor, power, cost, *tags, *([CHOSEN] if cost else []))
    values = dict(occasion.values)
    for price in card.prices:
        values |= price.values(game, occasion, actor)
        price.pay(game, occasion, actor)
    occasion = replace(occasion, values=values)
    if card.most_targets is not None and len(occasion.targets) > (most := occasion.number(game, card.most_targets)):
        game.forbid(f"{occasion.name} has at most {plural(most, 'target')}.")
    return occasion


def _lasting(playable: Playable) -> GiveEffect:
    """An effect on the player, which holds the card that is played again."""
    card, again, power = playable.card, playable.card.again, playable.power
    assert again
    aim = "enemies" if card.aim in ("self", "area") and again.then else card.aim
    repeat = Card(cost=again.cost, count=again.count, aim=aim, then=again.then or card.then)
    return GiveEffect(whom=ME, name=power.name, until=again.until, rounds=again.rounds, mechanics=[repeat])
