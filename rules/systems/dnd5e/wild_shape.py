"""Taking one of the beasts' shapes on a sheet, and leaving it. `known/druid.yaml` has what goes with it."""

from fractions import Fraction

from rules.core.words import names
from rules.errors import Refusal
from rules.game import Game
from rules.mechanics.carried import OWN_TAG
from rules.mechanics.formulas import NUMBERS, NamedNumber
from rules.mechanics.language import OutcomeBlock
from rules.mechanics.occasion import Occasion
from rules.offers import Input
from rules.rule import Rule
from rules.sheet import Shape, Sheet
from rules.state import Creature
from rules.systems.dnd5e.beast_numbers import is_of_the_moon
from rules.triggers import EffectEnded

POOL = "beast_hp"
_HOLDS_THE_SHAPE = f"{OWN_TAG}shape"
_SWIMS_FROM, _FLIES_FROM = 4, 8

rule = Rule()


def _shape_hp(game: Game, creature: Creature) -> int:
    shape = creature.sheet.shape(creature.shape) if creature.shape else None
    return shape.max_hp if shape else 0


NUMBERS["shape_hp"] = NamedNumber("beast shape’s hit points", _shape_hp)


def out_of_reach(druid: Sheet, beast: Shape, edition: str) -> str | None:
    """Why this druid cannot take that shape yet."""
    level = druid.level_in("druid")
    highest = Fraction(1) if level >= 8 else Fraction(1, 2) if level >= 4 else Fraction(1, 4)
    if is_of_the_moon(druid):
        highest = Fraction(max(1, level // 3))
    if beast.level > highest:
        return f"At druid level {level}, a shape’s challenge rating is at most {highest}."
    if beast.speeds.get("fly") and level < _FLIES_FROM:
        return f"A shape that flies needs druid level {_FLIES_FROM}."
    if beast.speeds.get("swim") and level < _SWIMS_FROM and edition != "2024":
        return f"A shape that swims needs druid level {_SWIMS_FROM}."
    return None


def _beasts_of(game: Game, druid: Creature) -> list[str]:
    """Those within reach come first."""
    shapes = sorted(druid.sheet.shapes, key=lambda each: bool(out_of_reach(druid.sheet, each, game.rulebook.edition)))
    return [each.name for each in shapes]


class TakeShape(OutcomeBlock):
    """It lasts as long as the effect that has the card's name. The command's `choice` names the beast."""

    kind = "wild_shape"
    sentence = "{whom} takes the shape of a beast on their sheet"

    def inputs(self, game: Game, user: Creature) -> list[Input]:
        beasts = _beasts_of(game, user)
        return (
            [Input("choice", "Beast", "one_of", {each: each for each in beasts}, default=beasts[0])] if beasts else []
        )

    def apply(self, game: Game, occasion: Occasion, recipient: Creature) -> None:
        effect = next((each for each in recipient.effects if each.name == occasion.name), None)
        if not (effect and recipient.is_character and (beasts := _beasts_of(game, recipient))):
            text = f"{recipient}’s sheet has no beast shapes, so the beast’s numbers are left to the table."
            game.tell("reminder", text, recipient, gm_only=not recipient.is_open)
            return
        name = (occasion.play and occasion.play.command.choice) or beasts[0]
        if not (beast := recipient.sheet.shape(name)):
            raise Refusal(f"{recipient} knows {names(beasts)}, and not “{name}”.")
        game.forbid(out_of_reach(recipient.sheet, beast, game.rulebook.edition))
        effect.name = f"{effect.name}: {beast.name}"
        effect.tags.append(_HOLDS_THE_SHAPE)
        recipient.shape, recipient.sheet = beast.name, game.rulebook.in_shape(recipient.id, beast.name)
        game.tell("shape_taken", f"{recipient} is in {beast.name} shape.", recipient, shape=beast.name)


@rule.on(EffectEnded)
def own_shape_returns(game: Game, creature: Creature, ended: EffectEnded) -> None:
    if creature.shape and _HOLDS_THE_SHAPE in ended.effect.tags:
        creature.shape, creature.sheet = None, game.rulebook.characters[creature.id]
        creature.resources.pop(POOL, None)
