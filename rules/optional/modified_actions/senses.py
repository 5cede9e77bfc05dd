"""The actions of hands, eyes and memory."""

from collections.abc import Iterator
from dataclasses import replace

from rules.command import Result
from rules.core.effects import active_effects
from rules.core.effects.conditions import tagged
from rules.core.turns.acts import HEALING, NAMED_ACTIONS, Act, NamedAction
from rules.core.words import names
from rules.effect import SimpleEffect
from rules.game import Game
from rules.numbers import Quantity, Term
from rules.offers import Input
from rules.optional.modified_actions.declaration import bonus_action, rule
from rules.state import Creature
from rules.systems.dnd5e import contests
from rules.systems.dnd5e.basic_actions import POTION, chosen, drink_potion
from rules.systems.dnd5e.grappling import ENEMY

_LORE = {
    "arcana": "Arcana: magic, its creatures and planes",
    "history": "History: people, law, society",
    "medicine": "Medicine: illness, poison, injury",
    "nature": "Nature: land, weather, plants, beasts",
    "religion": "Religion: gods, their servants, myth",
    "int": "A tool: its craft",
}
_SUBJECT = Input("choice", "Skill", "choice", _LORE, default="arcana")
_QUARRY = Input("choice", "For", "choice", {"perception": "Creatures", "investigation": "Objects"}, "perception")
_HOW_FAR = Input("choice", "How", "choice", {"fully": "Fully", "partly": "Partly"}, default="fully")
_FROM = Input("target", "From (or from all)", "creature", required=False, aimed_at="enemies")
_DC = Input("dc", "DC, if the GM gave one", "number", required=False)


def _checked(game: Game, actor: Creature, skill: str, label: str, dc: int | None) -> dict[str, int]:
    total = contests.check(game, actor, [skill], label, dc).total
    return {"total": total} | ({} if dc is None else {"success": total >= dc})


def _search(game: Game, actor: Creature, command: Act) -> Result:
    skill = chosen(command, _QUARRY)
    result = _checked(game, actor, skill, "Search", command.dc)
    lurking = [each for each in game.combatants if each.hidden and each.alive and not each.is_ally_of(actor)]
    if skill == "perception" and lurking:
        found = [each for each in lurking if result["total"] >= 10 + contests.bonus(game, each, "stealth").total]
        text = f"That meets the Stealth DC of {names(found)}." if found else "That finds nobody who is hidden."
        game.tell("searched", text, gm_only=True)
    return result


def _recall(game: Game, actor: Creature, command: Act) -> Result:
    # Without a choice the best field of lore is used.
    skill = chosen(command, _SUBJECT) if command.choice else contests.best(game, actor, list(_LORE))
    return _checked(game, actor, skill, "Recall knowledge", command.dc)


def _interact(game: Game, actor: Creature, command: Act) -> None:
    game.tell("acted", f"{actor} handles an object.", actor)


def _point_out(game: Game, actor: Creature, command: Act) -> None:
    """A player cannot name a creature that the GM has hidden, which is just the kind worth pointing out."""
    target = command.aimed_at(game) if command.target else None
    text = f"{actor} points out {target or 'a creature'}: allies who see them know where it is."
    game.tell("pointed_out", text, actor, target=target)


def _avert_gaze(game: Game, actor: Creature, command: Act) -> None:
    how = chosen(command, _HOW_FAR)
    note = "Blind toward them, and safe from their gaze" if how == "fully" else "Advantage on saves against a gaze"
    spec = SimpleEffect(name=f"Gaze {how} averted", until="target_turn_start", note=note)
    active_effects.give(
        game, actor, spec, rule=rule, tags=(f"averted:{how}:{command.target and command.aimed_at(game).id}",)
    )


def _averts(game: Game, creature: Creature | None, how: str, other: Creature | None) -> bool:
    whom = (None, other.id if other else None)
    return creature is not None and any(tagged(game, creature, f"averted:{how}:{each}") for each in whom)


def _is_a_gaze(save: Quantity) -> bool:
    """By its keyword, or by the word in its name."""
    return any("gaze" in tag for tag in save.tags)


@rule.modifies("attack")
def striking_blind(game: Game, attack: Quantity) -> Iterator[Term]:
    if _averts(game, attack.subject, "fully", attack.other):
        yield Term("Gaze averted", stage="disadvantage")


@rule.modifies("attack", against=True)
def struck_unseen(game: Game, attack: Quantity) -> Iterator[Term]:
    if _averts(game, attack.other, "fully", attack.subject):
        yield Term("Target looks away", stage="advantage")


@rule.modifies("save")
def half_seen_gaze(game: Game, save: Quantity) -> Iterator[Term]:
    if _is_a_gaze(save) and _averts(game, save.subject, "partly", save.other):
        yield Term("Gaze partly averted", stage="advantage")


@rule.modifies("no_save_needed")
def unseen_gaze(game: Game, save: Quantity) -> Iterator[Term]:
    if _is_a_gaze(save) and _averts(game, save.subject, "fully", save.other):
        yield Term("Gaze averted")


@rule.supplies(NAMED_ACTIONS)
def senses(game: Game, creature: Creature) -> Iterator[NamedAction]:
    far = game.rulebook.distance
    text = "One that is in your hand. Getting it out is usually an Interact."
    yield bonus_action("drink-potion", "Drink a potion", text, drink_potion, inputs=[POTION, HEALING])
    yield bonus_action(
        "interact", "Interact", "Handle one object or piece of terrain. The GM may ask for a check.", _interact
    )
    text = (
        f"Perception against hidden creatures’ Stealth DC, which the GM may limit to a {far(30)} cone or a {far(15)} "
        f"radius and penalise for distance. Or Investigation, for objects in an adjacent {far(10)} square."
    )
    yield bonus_action("search", "Search", text, _search, inputs=[_QUARRY], rolls=True)
    text = "Until your next turn. Fully: blind toward them, and no save against their gaze. Partly: advantage on it."
    yield bonus_action("avert-gaze", "Avert gaze", text, _avert_gaze, inputs=[_HOW_FAR, _FROM])
    text = "Allies who see you, and could detect a creature that you see, learn where it is. It stays hidden from them."
    yield bonus_action("point-out", "Point out", text, _point_out, inputs=[replace(ENEMY, required=False)])
    text = "A check against the GM’s DC, which is higher for a skill that is only related."
    yield bonus_action("recall-knowledge", "Recall knowledge", text, _recall, inputs=[_SUBJECT, _DC], rolls=True)
