"""Any rule's offer, ready to draw."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from hashlib import blake2b
from typing import Any, NamedTuple

from rules import Scene, Viewer
from rules.offers import Input, Offer
from rules.view.picture import Listed

_ENCODER = json.JSONEncoder(sort_keys=True, separators=(",", ":"), ensure_ascii=False)
_READ_AS = {"count": "number", "number": "number", "check": "check", "creatures": "list", "any_of": "list"}
_COMMON_SITUATIONS = ("flank", "advantage", "disadvantage", "cover")


class Choice(NamedTuple):
    value: str
    label: str
    chosen: bool = False


Choices = tuple[Choice, ...]


@dataclass(frozen=True)
class Field:
    input: Input
    name: str
    """Its name in the form, which tells `combat.forms.fields` how to read it."""
    choices: Choices
    other_choices: Choices
    """Creatures that it is not usually aimed at."""


@dataclass(frozen=True)
class Button:
    id: str
    """The same from one push to the next, which is what keeps its form open and its typing."""
    offer: Offer
    command: str
    fields: list[Field]
    takes_outcome: bool
    grid: str
    """As `Offer.grid`, if its command takes corrections by hand."""
    follows_group: bool
    """It is refused exactly if its group is. Its offer then holds no refusal, so it stays the same as turns pass."""

    @property
    def is_plain(self) -> bool:
        return not (self.fields or self.offer.rolls or self.offer.situations or self.grid)

    @property
    def lists_creatures(self) -> bool:
        return any(field.input.kind in ("creature", "creatures") for field in self.fields)

    @property
    def situations(self) -> tuple[Choices, Choices]:
        """The situations that come up all the time, and then the rest."""
        return _sorted_situations(tuple(self.offer.situations.items()))


@lru_cache(maxsize=64)
def _sorted_situations(offered: tuple[tuple[str, str], ...]) -> tuple[Choices, Choices]:
    common = {next((key for key, _ in offered if word in key), "") for word in _COMMON_SITUATIONS}
    choices = [Choice(*each) for each in offered]
    usual = tuple(each for each in choices if each.value in common)
    return usual, tuple(each for each in choices if each not in usual)


def as_json(command: dict[str, Any]) -> str:
    return _ENCODER.encode(command)


def stable_id(*parts: str) -> str:
    return "x" + blake2b("\n".join(parts).encode(), digest_size=5).hexdigest()


def shared_refusal(refusals: Iterable[str | None]) -> str:
    """A reason that holds for most buttons of a group, such as whose turn it is."""
    reasons = Counter(refusal or "" for refusal in refusals)
    return next((reason for reason, times in reasons.most_common(1) if times > 2), "")


class Drawer:
    def __init__(self, scene: Scene, viewer: Viewer, actor_id: str = "") -> None:
        self._scene, self._viewer, self._actor_id = scene, viewer, actor_id
        self._fields: dict[str, Field] = {}

    def buttons(self, offers: Sequence[Offer], place: str, said_once: str | None = None) -> list[Button]:
        """`said_once` is the refusal of the group that they are in, if they are in one."""
        seen: Counter[str] = Counter()
        buttons = []
        for offer in offers:
            command, accepted = as_json(offer.command), self._accepted_fields(offer)
            seen[command] += 1
            follows_group = (offer.refusal or "") == said_once
            buttons.append(
                Button(
                    id=stable_id(place, command, str(seen[command])),
                    offer=replace(offer, refusal=None) if follows_group and offer.refusal else offer,
                    command=command,
                    fields=[self._field(each) for each in offer.inputs],
                    takes_outcome=offer.rolls and offer.grid != "plain" and "outcome" in accepted,
                    grid=_grid_for(offer) if "each" in accepted else "",
                    follows_group=follows_group,
                )
            )
        return buttons

    def _accepted_fields(self, offer: Offer) -> Iterable[str]:
        rulebook = self._scene.rulebook
        for prompt in self._scene.recall(Scene.prompts, self._viewer, False) if "prompt" in offer.command else ():
            if offer.command["prompt"] == prompt.id:
                return rulebook.prompts[prompt.kind][1].answer.model_fields
        handling = rulebook.commands.get(offer.command["type"])
        return handling[1].model_fields if handling else ()

    def _field(self, asked: Input) -> Field:
        """Most forms ask for the same targets, so they share the field."""
        if (key := repr(asked)) not in self._fields:
            self._fields[key] = self._new_field(asked)
        return self._fields[key]

    def _new_field(self, asked: Input) -> Field:
        name = f"{_READ_AS.get(asked.kind, 'text')}:{asked.name}"
        usual, others = asked.choices, {}
        if asked.kind in ("creature", "creatures") and not usual:
            creatures = [each for each in self._scene.roll_call(self._viewer) if each.state != "dead"]
            left_out = self._actor_id if asked.aimed_at == "other allies" else ""
            creatures = [each for each in creatures if not each.is_hazard and each.id != left_out]
            usual = {each.id: each.name for each in creatures if self._is_usual(each, asked)}
            others = {each.id: each.name for each in creatures if each.id not in usual}
        defaults = asked.default if isinstance(asked.default, list | tuple) else [asked.default]
        chosen = {str(each) for each in defaults}
        usual, others = (usual, others) if usual else (others, {})
        return Field(asked, name, _choices(usual, chosen), _choices(others, chosen))

    def _is_usual(self, creature: Listed, asked: Input) -> bool:
        if asked.aimed_at == "anyone" or not self._actor_id:
            return True
        own_side = self._scene.recall(_side, self._viewer, self._actor_id)
        return (_camp(creature.side) == _camp(own_side)) == (asked.aimed_at != "enemies")


def _side(scene: Scene, viewer: Viewer, creature_id: str) -> str:
    return scene.creature(viewer, creature_id, in_full=False).side


def _camp(side: str) -> str:
    return "party" if side == "ally" else side


def _choices(labels: dict[str, str], chosen: set[str]) -> Choices:
    return tuple(Choice(value, label, str(value) in chosen) for value, label in labels.items())


def _grid_for(offer: Offer) -> str:
    if offer.command["type"] == "play_card":
        return offer.grid
    if offer.command["type"] == "saving_throw":
        return "save"
    return "attack" if offer.rolls else ""
