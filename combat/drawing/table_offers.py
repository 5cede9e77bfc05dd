"""Buttons for the core commands that no rule offers, because they are about the table and not the game."""

from collections.abc import Iterator

from rules import Rulebook
from rules.offers import Input, Offer, Panel
from rules.view.picture import Listed, SeenCreature

SIDES = {"foe": "Foe", "ally": "Ally", "neutral": "Neutral"}


def for_the_table() -> Iterator[Offer]:
    amount, reason = Input("amount", "XP each", "number"), Input("reason", "For", "text", required=False)
    yield Offer("Award XP", {"type": "award_xp"}, [amount, reason])


def corrections(creature: SeenCreature, is_fight: bool, rulebook: Rulebook) -> Iterator[Offer]:
    if not creature.numbers:
        return
    numbers = {"hp": "Hit points", "temp_hp": "Temporary hit points"}
    numbers |= {pips.id: pips.label for pips in creature.numbers.resources if pips.adjustable}
    inputs = [
        Input("resource", "What", "choice", numbers, default="hp"),
        Input("change", "Change by", "number", minimum=-1_000_000),
        Input("reason", "Why", "text", required=False),
    ]
    yield Offer("Correct a number", {"type": "adjust", "target": creature.id}, inputs)
    if is_fight:
        value = Input("value", "Initiative", "number", minimum=-100)
        yield Offer("Set initiative", {"type": "set_initiative", "creature": creature.id}, [value])
        costs = {kind.id: kind.label for kind in rulebook.system.actions.values() if not kind.is_distance}
        cost = Input("cost", "Action", "choice", costs, default=rulebook.system.main_action)
        yield Offer("Spend an action", {"type": "act", "actor": creature.id}, [cost], note="On something else.")


def while_hidden(creature: SeenCreature) -> Iterator[Panel]:
    if creature.hidden:
        yield Panel(
            "hidden",
            "Hidden from the players",
            [Offer("Reveal", {"type": "reveal", "creature": creature.id})],
            urgent=True,
        )


def for_the_gm(creature: SeenCreature, characters: dict[str, str], order: list[Listed] | None) -> Iterator[Offer]:
    """There is no `order` outside a fight."""
    about = {"creature": creature.id}
    if not (creature.hidden or creature.is_character or creature.controller):
        yield Offer("Hide", {"type": "hide", **about}, note="Takes it off the players’ screens.")
    sides = {"party": "Party"} | SIDES if creature.is_character else SIDES
    runners = {"": "Its own player" if creature.is_character else "The GM"} | characters
    inputs = [
        Input("side", "Side", "choice", sides, default=creature.side),
        Input("controller", "Run by", "choice", runners, default=creature.controller or "", required=False),
    ]
    if not creature.is_character:
        inputs += [
            Input("lasting", "Stays between fights", "check", default=creature.lasting),
            Input("shares_turn", "Shares its controller’s turn", "check", default=creature.shares_turn),
        ]
    yield Offer("Change side or controller", {"type": "set_side", **about}, inputs)
    if order is not None:
        places = {each.id: f"Before {each.name}" for each in order if each.id != creature.id}
        place = Input("before", "Place", "choice", places | {"": "Last"}, required=False)
        yield Offer("Move in the order", {"type": "reorder", **about}, [place])
    if order is not None or not creature.is_character:
        yield Offer("Remove", {"type": "remove_creature", **about}, note="It does not count as defeated.")
