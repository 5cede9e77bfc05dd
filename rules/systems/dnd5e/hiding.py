"""Hiding: a Stealth check, which by the 2024 rules makes the hider invisible until it gives itself away."""

from rules.command import Result
from rules.core.cards.spells import SpellCast
from rules.core.effects import active_effects
from rules.core.effects.conditions import tagged
from rules.core.turns.acts import Act, NamedAction
from rules.effect import SimpleEffect
from rules.game import Game
from rules.rule import Rule
from rules.state import Creature
from rules.systems.dnd5e import contests
from rules.systems.dnd5e.vocabulary import is_2024
from rules.triggers import Attacked

DC = 15
HIDING = "hiding"

rule = Rule()


def action(game: Game) -> NamedAction:
    text = f"DC {DC} Stealth, to be invisible until you attack or are found." if is_2024(game) else "A Stealth check."
    return NamedAction("hide", "Hide", "action", text, _hide, rolls=True, needs_a_ruling=True)


def _hide(game: Game, creature: Creature, command: Act) -> Result:
    if not is_2024(game):
        return {"total": contests.check(game, creature, ["stealth"], "Hide").total}
    total = contests.check(game, creature, ["stealth"], "Hide", DC).total
    if total >= DC:
        _come_out(game, creature, quietly=True)
        note = "Until it is found, makes a noise, attacks, or casts a spell aloud"
        spec = SimpleEffect(name="Hiding", condition="invisible", until="encounter_end", note=note)
        active_effects.give(game, creature, spec, tags=(HIDING,))
    return {"total": total, "success": total >= DC}


def _come_out(game: Game, creature: Creature, *, quietly: bool = False) -> None:
    for effect in tagged(game, creature, HIDING):
        active_effects.end(game, creature, effect, quietly=quietly)


@rule.on(Attacked)
def an_attack_gives_it_away(game: Game, creature: Creature, attacked: Attacked) -> None:
    _come_out(game, creature)


@rule.on(SpellCast)
def so_does_a_spoken_spell(game: Game, caster: Creature, cast: SpellCast) -> None:
    """A spell whose components are not given is taken to have a verbal one."""
    components = cast.spell.power.components if cast.spell.power else None
    if not components or "v" in map(str.lower, components):
        _come_out(game, caster)
