"""Stunts prepared while waiting, to be fired with one tap."""

from typing import Literal

from pydantic import Field

from rules.command import ActorCommand
from rules.errors import Refusal, Unknown
from rules.fields import Model, Name
from rules.game import Game
from rules.memory import Slot
from rules.optional.improvised_action.declaration import rule
from rules.optional.improvised_action.template import Template
from rules.state import Creature

MOST_DRAFTS = 8


class Drafts(Model):
    powers: list[Template] = Field(default_factory=list)


DRAFTS = Slot("improvised-action:drafts", Drafts)


class KeepDraft(ActorCommand):
    """Keeps a power ready to improvise. It costs nothing, and replaces a draft of the same name."""

    type: Literal["keep_draft"] = "keep_draft"
    power: Template


class DiscardDraft(ActorCommand):
    """Throws a draft away."""

    type: Literal["discard_draft"] = "discard_draft"
    name: Name


def _other_than(creature: Creature, name: str) -> list[Template]:
    return [power for power in DRAFTS.read(creature).powers if power.name.casefold() != name.casefold()]


@rule.handles(KeepDraft)
def keep_draft(game: Game, command: KeepDraft) -> None:
    actor = game.creature(command.actor)
    game.forbid(command.power.unfit)
    others = _other_than(actor, command.power.name)
    if len(others) >= MOST_DRAFTS:
        raise Refusal(f"{actor} already has {MOST_DRAFTS} drafts. Discard one first.")
    DRAFTS.write(actor, Drafts(powers=[*others, command.power]))
    game.tell("draft_kept", f"{actor} plans a stunt.", actor)


@rule.handles(DiscardDraft)
def discard_draft(game: Game, command: DiscardDraft) -> None:
    actor = game.creature(command.actor)
    others = _other_than(actor, command.name)
    if len(others) == len(DRAFTS.read(actor).powers):
        raise Unknown(f"{actor} has no draft called “{command.name}”.")
    DRAFTS.write(actor, Drafts(powers=others))
    game.tell("draft_discarded", f"{actor} drops a planned stunt.", actor)


def use_up_draft(creature: Creature, power: Template) -> None:
    DRAFTS.write(creature, Drafts(powers=_other_than(creature, power.name)))
