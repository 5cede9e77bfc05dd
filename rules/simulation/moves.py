"""What a creature can do: its cards, its buttons and the answers to its prompts, all in one shape."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

from rules.core.cards import powers
from rules.core.turns import actions, acts
from rules.game import Game
from rules.mechanics.kinds.cards import Playable, hand
from rules.mechanics.kinds.extras import extras_for
from rules.mechanics.play_card import paying_power, roll_tags, shortfall
from rules.mechanics.prices import Spend
from rules.offers import Input, Offer
from rules.rule import PANELS, Hook
from rules.state import Creature
from rules.viewer import GM, Viewer

MOST_VARIANTS = 4

Aim = Literal["enemy", "ally", "self"]


@dataclass(frozen=True, slots=True)
class Move:
    name: str
    command: dict[str, Any]
    aim: Aim = "self"
    target_field: str = ""
    most_targets: int | None = 1
    """None for an area."""
    is_melee: bool = False
    card: Playable | None = None
    action: acts.NamedAction | None = None
    panel: Hook | None = None
    """What offered it, if it is a button."""
    of_a_house_rule: bool = False
    key: str = ""

    def aimed(self, actor: Creature, targets: list[Creature]) -> dict[str, Any]:
        """Creatures of one kind share their moves, so the actor is filled in here."""
        command = self.command | ({"actor": actor.id} if "actor" in self.command else {})
        if self.target_field:
            ids = [each.id for each in targets]
            command[self.target_field] = ids if self.target_field == "targets" else ids[0]
        return command


def is_reaction(game: Game, playable: Playable) -> bool:
    kind = game.system.actions.get(playable.power.cost or game.system.main_action)
    return bool(playable.power.trigger) or (kind is not None and kind.usable != "own_turn")


def takes_too_long(playable: Playable) -> bool:
    """A spell with no action to its name takes minutes to cast."""
    return playable.power.slot is not None and playable.power.cost == "none"


def waits_for_its_moment(playable: Playable) -> bool:
    """An attack that costs nothing at all follows something that only its text names. It could be played for ever."""
    power, card = playable.power, playable.card
    is_free = power.cost in actions.UNCOUNTED and not (power.limited or power.slot or card.prices)
    return is_free and card.aim not in ("self", "allies") and not card.only_if and not playable.is_repeat


def is_daily(playable: Playable) -> bool:
    return playable.power.usage == "daily" or (bool(playable.power.slot) and not playable.is_repeat)


def card_moves(game: Game, creature: Creature, playables: Iterable[Playable] | None = None) -> Iterator[Move]:
    for playable in hand(game, creature) if playables is None else playables:
        card, power = playable.card, playable.power
        occasion = playable.occasion(game, creature)
        is_area = card.aim == "area" or bool(power.attack and power.attack.kind in ("close", "area"))
        most = occasion.number(game, card.most_targets) if card.most_targets is not None else None if is_area else 1
        command = {"type": "play_card", "actor": creature.id, "card": power.name, "ask": False}
        for price in card.prices:
            if (
                isinstance(price, Spend)
                and price.or_more
                and (pool := occasion.resource(game, price.resource, creature))
            ):
                command["points"] = max(1, pool.start(game, creature) // 2)
        aims: dict[str, list[Aim]] = {"self": ["self"], "allies": ["ally"], "anyone": ["enemy", "ally"]}
        for aim in aims.get(card.aim, ["enemy"]):
            yield Move(
                power.name,
                command,
                aim,
                "" if aim == "self" else "targets",
                most,
                "melee" in roll_tags(playable),
                playable,
                key=f"{power.name} {aim} {playable.is_repeat}",
            )


def can_make(game: Game, actor: Creature, move: Move) -> bool:
    """A quick look, which spares most refusals."""
    if action := move.action:
        return not (actions.hindrance(game, action.activity(actor)) or (action.why_not and action.why_not(game, actor)))
    return not move.card or can_play(game, actor, move.card)


def can_play(game: Game, actor: Creature, playable: Playable) -> bool:
    power = paying_power(playable)
    return not (
        powers.exhausted(actor, power)
        or actions.hindrance(game, powers.activity(game, actor, power, None, *roll_tags(playable)))
        or (playable.card.prices and shortfall(game, playable, playable.occasion(game, actor), actor))
    )


def fitting_extras(game: Game, actor: Creature, move: Move, targets: list[Creature], situation: list[str]) -> list[str]:
    if not move.card or move.aim != "enemy":
        return []
    occasion = move.card.occasion(game, actor)
    tags = occasion.tags | roll_tags(move.card) | set(situation)
    occasion = replace(occasion, them=tuple(targets), targets=tuple(targets), tags=tags)
    return [each.name for each in extras_for(game, actor, occasion) if not each.objection(game)]


def offers_of(game: Game, creature: Creature, hook: Hook) -> list[Offer]:
    """The offers that the creature's own player sees, so not what the GM awards."""
    game.sender = Viewer(characters=frozenset({creature.id})) if creature.is_character else GM
    try:
        return [offer for panel in hook(game, creature) if not panel.urgent for offer in panel.offers if not offer.deed]
    finally:
        game.sender = GM


def action_moves(game: Game, creature: Creature) -> Iterator[Move]:
    """Includes moves that are refused at present. A creature with no skills leaves the game's manoeuvres alone."""
    for action in acts.named_actions(game, creature).values():
        supplier = game.supplier(acts.NAMED_ACTIONS, creature, partial(_is_called, action.id))
        if not action.needs_a_ruling:
            for move in offer_moves(acts.offer(game, creature, action)):
                if move.aim != "enemy" or supplier.id or creature.sheet.skills:
                    yield replace(move, action=action, of_a_house_rule=bool(supplier.id))


def _is_called(name: str, action: acts.NamedAction) -> bool:
    return action.id == name


def button_moves(game: Game, creature: Creature) -> Iterator[tuple[Move, bool]]:
    """The house rules' buttons, each with whether it can be pressed now."""
    for rule, hook in game.rulebook.hooks.get(("supplies", PANELS), ()):
        if rule.id and rule.applies(game, creature):
            for offer in offers_of(game, creature, hook):
                for move in offer_moves(offer) if offer.command.get("actor") == creature.id else ():
                    yield replace(move, panel=hook, of_a_house_rule=True), not offer.refusal


def offer_moves(offer: Offer) -> Iterator[Move]:
    """None if it asks for something that only a person could say. A stepper is turned up, and each choice tried."""
    commands, aim = [("", dict(offer.command))], None
    for field in offer.inputs:
        if field.kind in ("creature", "creatures") and field.required and not aim:
            aim = field
        elif field.required and not (values := _values(field)):
            return
        elif field.required:
            commands = [
                (f"{key} {value}" if len(values) > 1 or field.kind == "count" else key, command | {field.name: value})
                for key, command in commands
                for value in values
            ][:MOST_VARIANTS]
    aims: dict[str, list[Aim]] = {"enemies": ["enemy"], "anyone": ["enemy", "ally"]}
    for key, command in commands:
        for whom in aims.get(aim.aimed_at, ["ally"]) if aim else ["self"]:
            name = aim.name if aim else ""
            yield Move(offer.label, command, whom, name, key=f"{offer.label}{key} {whom}")  # type: ignore[arg-type]


def _values(field: Input) -> list[Any]:
    if field.kind == "choice" and field.choices:
        return [field.default] if field.default is not None else list(field.choices)
    if field.kind == "count" and field.maximum:
        return [field.maximum]
    return [] if field.default is None or field.kind == "number" else [field.default]
