"""Takes one creature through its history again, off the table, to find how it would stand now."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from random import Random

from rules.core.corrections.history import History, Mark, Moment
from rules.core.corrections.lines import Line
from rules.core.corrections.steps import Step, Struck, steps
from rules.core.damage import health
from rules.core.damage.vitals import Vitals, set_vitals, vitals_of
from rules.dice import Dice
from rules.game import Game
from rules.state import Creature, Document, State
from rules.triggers import Trigger


@dataclass
class Course:
    """How things go for one creature."""

    vitals: Vitals
    marks: dict[Mark, Struck] = field(default_factory=dict)
    states: dict[str, State] = field(default_factory=dict)
    """The creature's state as each entry began."""
    doubtful: list[str] = field(default_factory=list)
    """Entries that changed its state in a way that cannot be gone through again, such as first aid."""


class Rehearsal(Game):
    """A copy of the table. Optional rules set nothing off here, since what they did is in the log already."""

    def trigger(self, trigger: Trigger, only_for: Collection[str] | None = None) -> None:
        self.happened.append(trigger)
        for rule, hook in self.rulebook.hooks.get(("on", type(trigger)), ()):
            for creature in () if rule.id else trigger.concerned:
                hook(self, creature, trigger)


class Replay:
    def __init__(self, game: Game, history: History, creature: Creature) -> None:
        self._history, self._creature = history, creature
        self._game = Rehearsal(game.table.document(), game.rulebook)
        self._game.table.encounter = None

    def course(self, fixes: dict[str, list[Line]]) -> Course:
        course = Course(self._recorded(self._history.moments[0].before))
        for moment in self._history.moments:
            course.states[moment.record.id] = course.vitals.state
            self._go_through(moment, fixes.get(moment.record.id), course)
        return course

    def _go_through(self, moment: Moment, fixed: list[Line] | None, course: Course) -> None:
        record, who = moment.record, self._creature.id
        played, meant = (list(steps(self._game, record, self._creature, lines)) for lines in (None, fixed))
        if not played and not meant and moment.before[who] == moment.after[who]:
            return
        explained, _ = self._play(moment, self._recorded(moment.before), played)
        vitals, blows = self._play(moment, course.vitals, meant)
        course.marks |= {Mark(record.id, place, who, cause): blow for place, blow in blows for cause in blow.causes}
        recorded = self._recorded(moment.after)
        if explained.state != recorded.state and vitals != explained:
            course.doubtful.append(record.id)
        course.vitals = self._with_other_changes(vitals, explained, recorded)

    def _play(
        self, moment: Moment, vitals: Vitals, steps: list[tuple[int, Step]]
    ) -> tuple[Vitals, list[tuple[int, Struck]]]:
        """Uses the effects, and so the resistances, that the creature had then."""
        game, creature = self._game, self._seat(moment.before)
        game.dice, game.happened, game.table.prompts = Dice(Random(0)), [], []
        game.dice.repeat(moment.record.dice)
        set_vitals(game, creature, vitals)
        blows = [(place, struck) for place, step in steps if (struck := step(game, creature))]
        return vitals_of(game, creature), blows

    def _with_other_changes(self, vitals: Vitals, explained: Vitals, recorded: Vitals) -> Vitals:
        """Adds whatever the entry did beyond its steps, which is how `recorded` differs from `explained`."""
        if vitals == explained:
            return recorded
        if explained.state != recorded.state:
            if vitals.state != explained.state:
                return vitals
            damage = vitals.damage if recorded.damage == explained.damage else recorded.damage
            return replace(recorded, damage=damage, temp_hp=vitals.temp_hp)
        damage = vitals.damage
        if vitals.state == "up" and recorded.damage != explained.damage:
            most = health.max_hp(self._game, self._game.creatures[self._creature.id]) - 1
            damage = max(0, min(most, damage + recorded.damage - explained.damage))
        shared = vitals.counts.keys() & explained.counts.keys() & recorded.counts.keys()
        counts = recorded.counts | {
            k: _moved(vitals.counts[k], explained.counts[k], recorded.counts[k]) for k in shared
        }
        return Vitals(vitals.state, damage, _moved(vitals.temp_hp, explained.temp_hp, recorded.temp_hp), counts)

    def _recorded(self, creatures: dict[str, Document | None]) -> Vitals:
        return vitals_of(self._game, self._seat(creatures))

    def _seat(self, creatures: dict[str, Document | None]) -> Creature:
        """Puts the creature back as it was then. If it had not come to the table yet, it is unhurt."""
        today = self._creature
        then = Creature.model_validate(creatures[today.id] or {"id": today.id, "sheet_key": today.sheet_key})
        then.sheet, self._game.creatures[today.id] = today.sheet, then
        return then


def _moved(value: int, before: int, after: int) -> int:
    """Changes `value` by as much as `before` changed to `after`. A change to 0 clears it, whatever it was."""
    return 0 if before and not after else max(0, value + after - before)
