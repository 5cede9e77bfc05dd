"""The buttons for making a zone, and for stepping into and out of one."""

from collections.abc import Iterator

from rules.core.space.zones import zones
from rules.core.turns.acts import action_panel
from rules.game import Game
from rules.offers import Input, Offer, Panel
from rules.rule import PANELS, Rule
from rules.state import Creature

LASTING = {
    "source_turn_end": "To the end of my next turn",
    "sustained": "While sustained",
    "encounter_end": "To the end of the encounter",
}

rule = Rule()


def _choices(*names: str) -> dict[str, str]:
    return {name: name.capitalize() for name in names}


def _making(game: Game, creature: Creature) -> Offer:
    system = game.system
    inputs = [
        Input("name", "Name", "text"),
        Input("inside", "Inside", "creatures", required=False),
        Input("acts_at", "It acts as their turns", "choice", _choices("start", "end"), default="start"),
        Input("damage", "Damage", "dice", required=False),
        Input("damage_type", "Of type", "choice", _choices(*system.damage_types), required=False),
        Input("healing", "Healing", "dice", required=False),
        Input("condition", "Condition", "choice", {c.id: c.label for c in system.conditions.values()}, required=False),
        Input("modifies", "Changes", "choice", _choices("attack", "damage", "defenses", "saves"), required=False),
        Input("modifies_by", "By", "number", minimum=-100, required=False),
        Input("note", "Reminder", "text", required=False),
        Input("until", "Lasts", "choice", LASTING, required=False),
        Input("rounds", "Or for rounds", "number", minimum=1, required=False),
    ]
    return Offer("Aura or zone", {"type": "add_zone", "actor": creature.id}, inputs, "With no duration, it is an aura.")


@rule.supplies(PANELS)
def zone_panel(game: Game, creature: Creature) -> Iterator[Panel]:
    if not game.table.encounter:
        return
    yield action_panel(_making(game, creature))
    offers = []
    for owner, effect, zone in zones(game):
        command = {"type": "set_zone", "zone": effect.id}
        if owner is creature:
            inside = [each for each in zone.inside if each in game.creatures and game.sender.sees(game.creatures[each])]
            ticks = Input("inside", "Inside", "creatures", default=inside, required=False)
            offers.append(Offer(f"Who is in {effect.name}", command, [ticks]))
        elif game.sender.sees(owner):
            is_in = creature.id in zone.inside
            step = {**command, "creature": creature.id, "is_inside": not is_in}
            offers.append(Offer(f"{'Leave' if is_in else 'Enter'} {effect.name}", step))
    yield Panel("zones", "Auras and zones", offers)
