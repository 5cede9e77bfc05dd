"""Outcomes that follow an event."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Literal

from rules import triggers as engine
from rules.block import Mechanic
from rules.fields import Phrase
from rules.game import Game
from rules.mechanics import carried
from rules.mechanics.events import AnyWhen, When
from rules.mechanics.house_rule import HouseRule
from rules.mechanics.language import Outcomes, Requirements, run, unmet
from rules.mechanics.occasion import Occasion
from rules.mechanics.prices import SPANS
from rules.mechanics.sentences import in_words
from rules.memory import Span, Tally
from rules.secrecy import veil
from rules.state import Creature

MOST_REPEATS = 100


class Triggered(Mechanic):
    kind = "trigger"
    sentence = "when {when}[, for {who}][, if {only_if}][, the first time {first_in}][ {counted}]: {then}"
    choices = {
        "who": {
            "holder": "whoever has this",
            "ally": "an ally of theirs",
            "enemy": "an enemy of theirs",
            "party": "any party member",
            "foe": "any foe",
            "anyone": "anyone at all",
        },
        "first_in": {span: words if span == "rest" else f"in {words}" for span, words in SPANS.items()},
        "counted": {"each": "for each of them", "table": "for the whole table"},
    }

    when: AnyWhen
    who: Literal["holder", "ally", "enemy", "party", "foe", "anyone"] = "holder"
    only_if: Requirements = []
    first_in: Span | None = None
    counted: Literal["each", "table"] = "each"
    then: Outcomes = []
    key: Phrase = ""
    """Tells its count of first times from that of another trigger on the same event."""

    @cached_property
    def uses(self) -> Sequence[Hashable]:
        follows: type = self.when.follows
        return (follows,)

    def install(self, rule: HouseRule) -> None:
        @rule.watches(self.when.follows)
        def notice(game: Game, happening: engine.Trigger) -> None:
            for holder in rule.holders(game) if self.who in ("ally", "enemy") else [None]:
                self.notice(game, rule.occasion(holder), happening, holder)

    def notice(self, game: Game, base: Occasion, happening: engine.Trigger, holder: Creature | None) -> None:
        """With no `holder` it is the house rule's own, and fires once for all whom it concerns."""
        times = self.when.times(game, happening)
        if times > MOST_REPEATS:
            text = f"{base.name} was due {times:,} times. It is applied {MOST_REPEATS} times, the most at once."
            game.tell("not_applied", text, gm_only=True)
        for _ in range(min(times, MOST_REPEATS)):
            self._notice_once(game, base, happening, holder)

    def _notice_once(self, game: Game, base: Occasion, happening: engine.Trigger, holder: Creature | None) -> None:
        if not (occasion := self.when.read(game, base, happening)):
            return
        for_all = isinstance(happening, engine.ForAll)
        them = [
            each
            for each in occasion.them
            if (each.alive or not for_all)
            and self._is_meant(game, occasion, each, holder)
            and not (self.only_if and unmet(game, occasion.about(each), self.only_if))
        ]
        if self.when.gathered and not holder:
            waiting = game.agenda.gathered.setdefault(str(id(self)), ([], partial(self._set_off, game, occasion)))
            waiting[0].extend(them)
        elif them or (for_all and not holder and not unmet(game, replace(occasion, them=()), self.only_if)):
            self._set_off(game, occasion, them)
            if self.when.between_steps:
                game.agenda.work_through()

    def _is_meant(self, game: Game, occasion: Occasion, creature: Creature, holder: Creature | None) -> bool:
        match self.who:
            case "holder":
                return creature is holder if holder else bool(occasion.rule and occasion.rule.applies(game, creature))
            case "ally":
                return holder is not None and creature is not holder and creature.is_ally_of(holder)
            case "enemy":
                return holder is not None and creature.is_enemy_of(holder)
        return self.who in ("anyone", creature.side)

    def _set_off(self, game: Game, occasion: Occasion, them: list[Creature]) -> None:
        if self.first_in:
            times = Tally(f"{occasion.key}:trigger:{self.key or self.when.kind}", self.first_in)
            if self.counted == "each":
                them = [each for each in them if times.first_time(each)]
            if not (them if self.counted == "each" else times.first_time(game.table)):
                return
        me = occasion.me or (them[0] if len(them) == 1 else None)
        occasion = replace(occasion, me=me, them=tuple(them), cause=self._cause(occasion))
        game.agenda.add(occasion.reason, partial(run, game, occasion, self.then))

    def _cause(self, occasion: Occasion) -> str:
        if not (rule := occasion.rule):
            return occasion.name
        words = in_words(self.when, rule.labels)
        counter = rule.counters.get(getattr(self.when, "counter", ""))
        return (
            f"{occasion.name}: {veil(words, 'something behind the screen') if counter and counter.gm_only else words}"
        )


def _notice_what_is_carried(game: Game, happening: engine.Trigger) -> None:
    event: type = type(happening)
    for holder in list(game.creatures.values()):
        for each in carried.carried(game, holder, event):
            involved = holder in happening.concerned or holder is getattr(happening, "target", None)
            if isinstance(each.mechanic, Triggered) and (involved or (holder.alive and not holder.retired)):
                each.mechanic.notice(game, each.occasion(game, holder), happening, holder)


def watch_every_event() -> None:
    """Called once the modules that add events are loaded."""
    for followed in dict.fromkeys(each.follows for each in When.family.values()):
        if _notice_what_is_carried not in carried.rule.hooks["watches", followed]:
            carried.rule.watches(followed)(_notice_what_is_carried)


@carried.rule.watches(engine.CommandEnded)
def catch_up(game: Game, trigger: engine.CommandEnded) -> None:
    agenda = game.agenda
    gathered, agenda.gathered = agenda.gathered, {}
    for them, set_off in gathered.values():
        if them:
            set_off(them)
    if agenda.work_through():
        game.trigger(engine.CommandEnded())
