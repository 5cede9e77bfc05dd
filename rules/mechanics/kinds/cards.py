"""Cards: a cost, and then what happens."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field

from rules.block import Mechanic, Part
from rules.core.cards.powers import lacks_its_item
from rules.effect import Until
from rules.errors import Unknown
from rules.fields import AnyCase, Name, Phrase, Prose, Whole
from rules.game import Game
from rules.mechanics import carried
from rules.mechanics.action_names import action_kind
from rules.mechanics.carried import Carried
from rules.mechanics.formulas import HowMuch
from rules.mechanics.kinds.additions import left_to_the_table, with_additions
from rules.mechanics.language import ActionName, OutcomeBlock, Outcomes, Prices, Requirements, Tags
from rules.mechanics.occasion import Occasion
from rules.mechanics.outcomes.effects import UNTIL
from rules.mechanics.outcomes.rolls import Attack, Roll
from rules.mechanics.outcomes.weapon_attacks import armed
from rules.mechanics.plain_cards import plain_outcomes
from rules.sheet import Power
from rules.state import Creature

Aim = Literal["enemies", "allies", "anyone", "area", "self"]
ActionCount = Annotated[int, Field(ge=1, le=10), Whole]


class Again(Part):
    """While it lasts the card can be played again, for an action but no slot or use."""

    sentence = "it can be played again[ for {count}] with {cost}[ {until}][ for {rounds} rounds][: {then}]"
    choices = {"until": UNTIL}

    cost: ActionName = "main"
    count: ActionCount = 1
    until: Annotated[Until, AnyCase] | None = None
    rounds: HowMuch | None = None
    then: Outcomes = Field([], description="Default: what the card did the first time.")


class Card(Mechanic):
    """On a power, whatever it leaves out is the power's own. `area` needs no target, and `self` ignores any."""

    kind = "card"
    sentence = "[{name}: ][for {cost}, ][spending {prices}, ][if {only_if}, ]{then}[; {again}]"
    uses = ("cards",)

    name: Name | None = None
    cost: ActionName | None = None
    count: ActionCount | None = None
    aim: Aim = "enemies"
    most_targets: HowMuch | None = None
    keywords: Tags = []
    prices: Prices = []
    only_if: Requirements = []
    then: Outcomes = []
    again: Again | None = None
    text: Prose = ""
    line: Phrase = Field("", title="Its one line while it is closed, in place of a summary")
    weapon: Phrase = Field("", title="The weapon that its dice are from")

    @property
    def lead(self) -> OutcomeBlock | None:
        """Its first attack or save."""
        return next((each for outcome in self.then for each in outcome.at_once() if isinstance(each, Roll)), None)


class ReplacesPower(Mechanic):
    """For a power that only lists a feature, as a file's “Ki Points” does."""

    kind = "replaces_power"
    sentence = "the power’s own card and uses do not count"
    uses = ("replaced powers",)


@dataclass(frozen=True)
class Playable:
    """A card in a creature's hand, with the power that pays for it. One that no sheet lists gets a made-up power."""

    card: Card
    power: Power
    origin: Carried

    @property
    def is_repeat(self) -> bool:
        return self.origin.effect is not None

    def thrown(self, game: Game, actor: Creature) -> "Playable | None":
        """A melee weapon's ranged attack, if it has one."""
        power, attack, lead = self.power, self.power.attack, self.card.lead
        if not (
            attack and attack.kind == "melee" and isinstance(lead, Attack) and not lead.reach and lead.bonus is None
        ):
            return None
        can_be_thrown = any(keyword.startswith("thrown") for keyword in power.keywords)
        if not can_be_thrown or (change := game.system.bonus_to_throw(actor, power)) is None:
            return None
        ranged = attack.model_copy(update={"kind": "ranged", "bonus": attack.bonus + change})
        return replace(self, power=power.model_copy(update={"attack": ranged}))

    def occasion(self, game: Game, actor: Creature) -> Occasion:
        base, power = self.origin.occasion(game, actor), self.power
        spell = ["spell"] if power.slot is not None else []
        kept = tuple(dict.fromkeys([*base.effect_tags, *power.keywords, *spell, f"power:{power.name.casefold()}"]))
        values = {**spell_levels(power), **base.values} if "spell" in kept else base.values
        tags = frozenset({*kept, power.usage})
        return replace(base, name=power.name, me=actor, tags=tags, effect_tags=kept, values=values)


def spell_levels(power: Power, paid: int = 0) -> dict[str, int]:
    """A spell that takes no slot, as an innate one, is cast at its own `level`."""
    usual = max(power.level or 0, power.slot or 0)
    cast = max(paid, usual)
    return {"slot": cast, "slots_above": cast - (usual if power.base_level is None else power.base_level)}


def _playable(game: Game, creature: Creature, origin: Carried) -> Playable:
    card, own = origin.mechanic, origin.power
    assert isinstance(card, Card)
    if (then := armed(game, creature, card.then, getattr(game.command, "choice", None))) is not card.then:
        card = card.model_copy(update={"then": then})
    name = card.name or origin.name
    power = own or Power(name=name, text=card.text)
    changes = {
        "cost": card.cost and action_kind(game, card.cost),
        "count": card.count,
        "keywords": card.keywords and [*power.keywords, *card.keywords],
    }
    changed = {name: value for name, value in changes.items() if value}
    return Playable(card, power.model_copy(update=changed) if changed else power, origin)


def _plain(game: Game, power: Power) -> Playable:
    then = plain_outcomes(game, power)
    aim: Aim = "self" if not then else "enemies" if isinstance(then[0], Roll) else "allies"
    card = Card(aim=aim, then=then)
    return Playable(card, power, Carried(card, power.name, power))


def _origins(game: Game, creature: Creature) -> dict[tuple[str, bool], Carried | Power]:
    """Where each card comes from, keyed by its name and whether an effect gives it: a mechanic, or else a power."""
    replaced = {each.name for each in carried.on_sheet(game, creature, "replaced powers") if each.power}
    own = {power.name.casefold(): power for power in creature.sheet.powers if power.name not in replaced}
    found: dict[tuple[str, bool], Carried | Power] = {(name, False): power for name, power in own.items()}
    for each in carried.carried(game, creature, "cards"):
        name = getattr(each.mechanic, "name", None) or each.name
        if not isinstance(found.get(key := (name.casefold(), each.effect is not None)), Carried):
            power = own.get(name.casefold())
            found[key] = each if each.power is power else replace(each, power=power)
    return found


def _as_playable(game: Game, creature: Creature, origin: Carried | Power) -> Playable:
    playable = _playable(game, creature, origin) if isinstance(origin, Carried) else _plain(game, origin)
    own = None if playable.is_repeat else playable.origin.power
    added = (each.mechanic for each in carried.on_sheet(game, creature, "additions") if own and each.power is own)
    card = with_additions(playable.card, added)
    if not game.rulebook.automatic_riders:
        card = left_to_the_table(game, playable.occasion(game, creature), card)
    return playable if card is playable.card else replace(playable, card=card)


def hand(game: Game, creature: Creature) -> Iterator[Playable]:
    """Its powers, then the cards from its features, effects, items and house rules."""
    playables = (_as_playable(game, creature, origin) for origin in _origins(game, creature).values())
    return (each for each in playables if each.is_repeat or not lacks_its_item(creature, each.power))


def find_card(game: Game, creature: Creature, name: str, *, anew: bool = False) -> Playable:
    """While a card lasts, its name means playing it again, unless `anew`."""
    origins = _origins(game, creature)
    for is_repeat in (not anew, anew):
        if origin := origins.get((name.casefold(), is_repeat)):
            return _as_playable(game, creature, origin)
    raise Unknown(f"{creature} has no card called “{name}”.")
