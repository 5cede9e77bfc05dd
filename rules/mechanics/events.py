"""When: what a trigger can wait for."""

from dataclasses import replace
from typing import Annotated, Any, ClassVar

from pydantic import Field

from rules import triggers as engine
from rules.block import Block, OneOf
from rules.core.degrees import succeeded
from rules.core.saves.threats import Saved
from rules.core.space.zones import EnteredZone
from rules.core.time import calendar
from rules.fields import Whole
from rules.game import Game
from rules.mechanics.formulas import HowMuch
from rules.mechanics.language import ConditionName, ResourceName
from rules.mechanics.occasion import Occasion


class When(Block):
    family: ClassVar[dict[str, Any]] = {}
    follows: ClassVar[type[engine.Trigger]]
    between_steps: ClassVar[bool] = False
    """It comes between the engine's steps, so what it sets off is done at once, and not as the command ends."""
    gathered: ClassVar[bool] = False
    """For a house rule, all those that it happens to in one command are one happening."""

    def read(self, game: Game, occasion: Occasion, happening: Any) -> Occasion | None:
        """The occasion with whom it happened to and what is known of it, or None if this is not such an event."""
        return replace(occasion, them=happening.concerned)

    def times(self, game: Game, happening: Any) -> int:
        """How often it happened in one go."""
        return 1


AnyWhen = Annotated[When, OneOf(When)]


class SessionStarts(When):
    kind, sentence, follows, between_steps = "session_starts", "a session starts", engine.SessionStarted, True


class SessionEnds(When):
    kind, sentence, follows, between_steps = "session_ends", "a session ends", engine.SessionEnded, True


class EncounterStarts(When):
    kind, sentence, follows, between_steps = "encounter_starts", "an encounter starts", engine.EncounterStarted, True


class EncounterEnds(When):
    kind, sentence, follows, between_steps = "encounter_ends", "an encounter ends", engine.EncounterEnded, True


class RoundStarts(When):
    kind, sentence, follows, between_steps = "round_starts", "a round starts", engine.RoundStarted, True


class RoundEnds(When):
    kind, sentence, follows, between_steps = "round_ends", "a round ends", engine.RoundEnded, True


class TurnStarts(When):
    kind, sentence, follows, between_steps = "turn_starts", "someone’s turn starts", engine.TurnStarted, True


class TurnEnds(When):
    kind, sentence, follows, between_steps = "turn_ends", "someone’s turn ends", engine.TurnEnded, True


class Rests(When):
    kind, sentence, follows, gathered = "rest", "someone rests", engine.Rested, True

    def read(self, game: Game, occasion: Occasion, happening: engine.Rested) -> Occasion | None:
        fits = self.kind in ("rest", "long_rest" if happening.long else "short_rest")
        return super().read(game, occasion, happening) if fits else None


class RestsBriefly(Rests):
    kind, sentence = "short_rest", "someone takes a short rest"


class RestsLong(Rests):
    kind, sentence = "long_rest", "someone takes a long rest"


class TimePasses(When):
    """Counted from the start of the campaign, so that short stretches add up."""

    kind, follows, between_steps = "time_passes", engine.TimePassed, True
    sentence = "time has moved on by {minutes} minutes"

    minutes: Annotated[int, Field(ge=1, le=366 * calendar.DAY), Whole] = 60

    def times(self, game: Game, happening: engine.TimePassed) -> int:
        return _laps(game.table.game_minutes, happening.minutes, self.minutes)


class Dawns(When):
    kind, sentence, follows, between_steps = "dawn", "a day dawns", engine.TimePassed, True

    def times(self, game: Game, happening: engine.TimePassed) -> int:
        return _laps(calendar.moment(game.table) - calendar.DAWN, happening.minutes, calendar.DAY)


def _laps(now: int, passed: int, lap: int) -> int:
    return now // lap - (now - passed) // lap


class GainsALevel(When):
    kind, sentence, follows = "levels_up", "someone gains a level", engine.LevelledUp


class IsBloodied(When):
    kind, sentence, follows = "bloodied", "someone is bloodied", engine.Bloodied


class Drops(When):
    kind, sentence, follows = "drops", "someone drops to 0 hit points", engine.Dropped


class Dies(When):
    kind, sentence, follows = "dies", "someone dies", engine.Died


class IsDefeated(When):
    kind, sentence, follows = "defeated", "a foe is defeated", engine.Defeated


class Attacks(When):
    kind, sentence, follows = "attacks", "someone attacks", engine.Attacked
    outcomes: ClassVar[tuple[str, ...]] = ("miss", "hit", "critical")
    about_the_target: ClassVar[bool] = False

    def read(self, game: Game, occasion: Occasion, happening: engine.Attacked) -> Occasion | None:
        if happening.outcome not in self.outcomes:
            return None
        values = {"damage": happening.dealt, "natural": happening.natural or 0, "margin": happening.margin or 0}
        after = occasion.after_roll(happening.target, happening.outcome, *happening.tags, **values)
        them = happening.target if self.about_the_target else happening.creature
        return replace(after, them=(them,), attacker=happening.creature)


class Hits(Attacks):
    kind, sentence, outcomes = "hits", "someone hits", ("hit", "critical")


class Misses(Attacks):
    kind, sentence, outcomes = "misses", "someone misses", ("miss",)


class HitsCritically(Attacks):
    kind, sentence, outcomes = "critical_hit", "someone scores a critical hit", ("critical",)


class IsAttacked(Attacks):
    kind, sentence, about_the_target = "is_attacked", "someone is attacked", True


class IsHit(IsAttacked):
    kind, sentence, outcomes = "is_hit", "someone is hit", ("hit", "critical")


class IsMissed(IsAttacked):
    kind, sentence, outcomes = "is_missed", "someone is missed", ("miss",)


class TakesDamage(When):
    kind, sentence, follows = "damaged", "someone takes damage", engine.Damaged

    def read(self, game: Game, occasion: Occasion, happening: engine.Damaged) -> Occasion | None:
        after = occasion.after_roll(
            happening.creature, *happening.damage_types, *happening.tags, damage=happening.amount
        )
        return replace(after, attacker=happening.source)


class DealsDamage(When):
    kind, sentence, follows = "deals_damage", "someone deals damage", engine.Damaged

    def read(self, game: Game, occasion: Occasion, happening: engine.Damaged) -> Occasion | None:
        if not (source := happening.source) or (self.kind == "fells" and happening.excess is None):
            return None
        after = occasion.after_roll(happening.creature, *happening.tags, damage=happening.amount)
        return replace(after, them=(source,), attacker=source, values={**after.values, "excess": happening.excess or 0})


class Fells(DealsDamage):
    kind, sentence = "fells", "someone drops another to 0 hit points"


class GetsCondition(When):
    kind, sentence, follows = "gets_condition", "someone becomes {condition}", engine.EffectAdded

    condition: ConditionName

    def read(self, game: Game, occasion: Occasion, happening: engine.EffectAdded) -> Occasion | None:
        known, effect = game.system.condition(self.condition), happening.effect
        after = replace(occasion.after_roll(happening.creature), attacker=game.creatures.get(effect.source or ""))
        return after if known and known.id in effect.conditions else None


class IsHealed(When):
    kind, sentence, follows = "healed", "someone is healed", engine.Healed

    def read(self, game: Game, occasion: Occasion, happening: engine.Healed) -> Occasion | None:
        return occasion.after_roll(happening.creature, healing=happening.amount)


class Wakes(IsHealed):
    kind, sentence = "wakes", "someone is healed from 0 hit points"

    def read(self, game: Game, occasion: Occasion, happening: engine.Healed) -> Occasion | None:
        return super().read(game, occasion, happening) if happening.woke else None


class Saves(When):
    """Its tags have the ability, the degree, and `saved` or `failed`."""

    kind, sentence, follows = "saves", "someone makes a saving throw", Saved

    def read(self, game: Game, occasion: Occasion, happening: Saved) -> Occasion | None:
        threat, result = happening.threat, "saved" if succeeded(happening.degree) else "failed"
        after = occasion.after_roll(happening.creature, threat.ability, happening.degree, result, *threat.tags)
        return replace(after, attacker=game.creatures.get(threat.source or ""))


class Acts(When):
    """Its tags have the activity's own, such as `spell` or `move`, and its name in lower case."""

    kind, sentence, follows = "acts", "someone takes an action or plays a card", engine.Activity

    def read(self, game: Game, occasion: Occasion, happening: engine.Activity) -> Occasion | None:
        return replace(occasion, them=happening.concerned, tags=happening.tags | {happening.name.casefold()})


class RollsD20(When):
    """Its tags have the kind of roll, such as `attack`, its skill or ability, and `rerolled`."""

    kind, sentence, follows = "rolls", "someone rolls a d20", engine.D20Rolled
    face: ClassVar[int | None] = None

    def read(self, game: Game, occasion: Occasion, happening: engine.D20Rolled) -> Occasion | None:
        if self.face and (happening.natural != self.face or happening.quantity == "initiative"):
            return None
        return occasion.of_roll(happening.creature, happening.other, happening.tags, happening.natural, happening.total)


class RollsOne(RollsD20):
    kind, sentence, face = "natural_1", "someone rolls a natural 1", 1


class RollsTwenty(RollsD20):
    kind, sentence, face = "natural_20", "someone rolls a natural 20", 20


class GetsResult(When):
    """Its tags are the roll's, with its degree, and `succeeded` or `failed`. A hit is a success."""

    kind, sentence, follows = "result", "someone’s attack, save or check has its result", engine.Judged
    tag: ClassVar[str] = ""

    def read(self, game: Game, occasion: Occasion, happening: engine.Judged) -> Occasion | None:
        roll, tags = happening.roll, happening.tags
        fits = not self.tag or self.tag in tags
        return occasion.of_roll(roll.creature, roll.other, tags, roll.natural, roll.total) if fits else None


class Succeeds(GetsResult):
    kind, sentence, tag = "succeeds", "someone succeeds at a d20 roll", "succeeded"


class Fails(GetsResult):
    kind, sentence, tag = "fails", "someone fails a d20 roll", "failed"


class EntersZone(When):
    """For a zone's own mechanics."""

    kind, sentence, follows = "enters", "someone enters the zone", EnteredZone

    def read(self, game: Game, occasion: Occasion, happening: EnteredZone) -> Occasion | None:
        return super().read(game, occasion, happening) if happening.zone == occasion.effect else None


class CounterRises(When):
    kind, sentence, follows = "counter_rises", "{counter} rises to {reaches}", engine.ResourceChanged
    direction: ClassVar[int] = 1

    counter: ResourceName
    reaches: HowMuch = 1

    def read(self, game: Game, occasion: Occasion, happening: engine.ResourceChanged) -> Occasion | None:
        counter = occasion.resource(game, self.counter, happening.creature)
        if not counter or counter.id != happening.resource:
            return None
        past = self.direction * (happening.balance - occasion.number(game, self.reaches, happening.creature))
        return super().read(game, occasion, happening) if 0 <= past < self.direction * happening.change else None


class CounterFalls(CounterRises):
    kind, sentence, direction = "counter_falls", "{counter} falls to {reaches}", -1
