"""What a blow set off, kept with its log line so that a fix can take it back."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from typing import Any, Literal

from rules.fields import Model
from rules.game import Game
from rules.triggers import EffectAdded, ResourceChanged

# `died` is for a creature that was already down before the blow.
Cause = Literal["hurt", "bloodied", "dropped", "died"]


class Aftermath(Model):
    entry: str = ""
    """The log entry that told of it. Default: the one that keeps this."""
    events: list[int] = []
    """The events' places in that entry."""
    effects: list[str] = []
    prompts: dict[str, str] = {}
    """What each asked, by id."""
    points: list[tuple[str, str, int]] = []
    """Changes to optional rules' counters, as creature, resource and change."""

    @cached_property
    def _stored(self) -> dict[str, Any]:
        return {}

    def as_stored(self) -> dict[str, Any]:
        """Always the same dictionary, so that a log line which holds it also gets what triggers do afterwards."""
        self._stored.update(self.model_dump(mode="json", exclude_defaults=True))
        return self._stored


@contextmanager
def noting_aftermath(game: Game, so_far: Aftermath | None = None) -> Iterator[Aftermath]:
    """The aftermath is filled in as the block ends, and again as the work that it left on the agenda is done."""
    aftermath, told, happened = so_far or Aftermath(), len(game.events), len(game.happened)
    waiting = {prompt.id for prompt in game.table.prompts}
    game.agenda.watchers.append(partial(noting_aftermath, game, aftermath))
    try:
        yield aftermath
    finally:
        game.agenda.watchers.pop()
    aftermath.events.extend(range(told, len(game.events)))
    aftermath.prompts.update((prompt.id, prompt.text) for prompt in game.table.prompts if prompt.id not in waiting)
    for trigger in game.happened[happened:]:
        if isinstance(trigger, EffectAdded):
            aftermath.effects.append(trigger.effect.id)
        elif isinstance(trigger, ResourceChanged) and _is_optional(game, trigger.resource):
            aftermath.points.append((trigger.creature.id, trigger.resource, trigger.change))
    aftermath.as_stored()


def _is_optional(game: Game, resource_id: str) -> bool:
    return any(rule.id and resource.id == resource_id for rule, resource in game.rulebook.resources)
