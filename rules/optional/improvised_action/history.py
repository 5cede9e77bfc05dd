"""What a character has improvised before, and the GM's bar."""

from typing import Literal

from pydantic import Field

from rules.command import Command
from rules.fields import Id, Model
from rules.game import Game
from rules.memory import Slot
from rules.optional.improvised_action.declaration import rule
from rules.optional.improvised_action.template import Template
from rules.state import Creature

MOST_USES_KEPT = 100


class Use(Model):
    name: str
    level: int
    session: int | None = None


class History(Model):
    uses: list[Use] = Field(default_factory=list)
    barred: bool = False


HISTORY = Slot("improvised-action:history", History)


class BarImprovising(Command):
    """Bars a character from improvising, or lifts the bar."""

    type: Literal["bar_improvising"] = "bar_improvising"
    target: Id
    barred: bool = True

    @property
    def subject(self) -> str:
        return self.target


@rule.handles(BarImprovising)
def bar(game: Game, command: BarImprovising) -> None:
    creature = game.creature(command.target)
    HISTORY.write(creature, HISTORY.read(creature).model_copy(update={"barred": command.barred}))
    text = f"The GM bars {creature} from improvising." if command.barred else f"{creature} may improvise again."
    game.tell("improvising_barred", text, creature, barred=command.barred)


def record_use(game: Game, creature: Creature, power: Template) -> None:
    history = HISTORY.read(creature)
    use = Use(name=power.name, level=int(creature.sheet.level), session=game.table.session)
    history.uses = [*history.uses, use][-MOST_USES_KEPT:]
    HISTORY.write(creature, history)


def repeat_warning(game: Game, creature: Creature, power: Template) -> str | None:
    since = creature.sheet.level - rule.options_for(game, creature).repeat_levels
    uses = [use for use in HISTORY.read(creature).uses if use.name.casefold() == power.name.casefold()]
    if uses and uses[-1].level >= since:
        return f"{creature} already improvised {power.name} at level {uses[-1].level}. Consider learning it."
    return None
