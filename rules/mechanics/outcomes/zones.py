"""Making a zone, and the auras that a creature always has."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from rules.block import Mechanic, Mechanics
from rules.core.effects import active_effects
from rules.core.space import zones
from rules.effect import Until
from rules.fields import AnyCase, Name
from rules.game import Game
from rules.mechanics import carried
from rules.mechanics.formulas import HowMuch
from rules.mechanics.language import OutcomeBlock, Tags, Whom
from rules.mechanics.occasion import Occasion
from rules.mechanics.outcomes.effects import UNTIL, GiveEffect
from rules.memory import Tally
from rules.state import Creature
from rules.triggers import CommandEnded


class MakeZone(OutcomeBlock):
    """Its recipients start inside, and whoever is inside carries its mechanics. It replaces one of its name."""

    kind = "zone"
    sentence = "make a zone[ called {name}] around {whom}[ {until}][ for {rounds} rounds][, inside which {mechanics}]"
    choices = {"until": UNTIL}
    needs_nobody = True

    name: Name | None = None
    mechanics: Mechanics = []
    until: Annotated[Until, AnyCase] | None = None
    rounds: HowMuch | None = None

    def apply_to_all(self, game: Game, occasion: Occasion, recipients: list[Creature]) -> None:
        if not (owner := occasion.me):
            return
        marker = GiveEffect(name=self.name or occasion.name, until=self.until, rounds=self.rounds)
        for earlier in marker.given_before(game, occasion, owner):
            active_effects.end(game, owner, earlier, quietly=True)
        zone = zones.Zone(inside=[each.id for each in recipients], mechanics=self.mechanics)
        tags = (*occasion.effect_tags, *filter(None, [marker.tag(occasion)]))
        zones.make(game, owner, marker.spec(game, occasion, owner), zone, tags, occasion.values, occasion.rule)


class Aura(Mechanic):
    """On a sheet: a zone that its bearer has from the start of each encounter. The table ticks who is inside."""

    kind = "aura"
    sentence = "an aura[ called {name}], inside which {mechanics}"
    uses = ("auras",)

    name: Name | None = None
    keywords: Tags = Field([], title="Keywords of its saves and effects")
    mechanics: Mechanics = []


@carried.rule.watches(CommandEnded)
def raise_auras(game: Game, trigger: CommandEnded) -> None:
    for creature in game.combatants:
        for each in carried.on_sheet(game, creature, "auras"):
            if isinstance(aura := each.mechanic, Aura) and creature.alive:
                raised = Tally(f"aura:{aura.name or each.name}", "encounter")
                if not raised.of(creature):
                    raised.add(creature)
                    occasion = replace(each.occasion(game, creature), effect_tags=tuple(aura.keywords))
                    MakeZone(name=aura.name, mechanics=aura.mechanics).apply_to_all(game, occasion, [])


class Inside(Whom):
    kind = "inside"
    sentence = "everyone in the zone"

    def find(self, game: Game, occasion: Occasion) -> list[Creature]:
        """The zone that carries this, or else any that the same card made."""
        named = (
            zone
            for owner, effect, zone in zones.zones(game)
            if effect.id == occasion.effect or (owner is occasion.me and effect.name == occasion.name)
        )
        return [game.creatures[each] for zone in named for each in zone.inside if each in game.creatures]
