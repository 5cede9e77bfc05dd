"""How many spells fit in a turn, pact slots, and readied spells."""

from collections.abc import Iterator

from pydantic import Field

from rules.core.cards import powers
from rules.core.cards.spells import SLOTS, Spell, SpellCast, held_tag, spell_of
from rules.core.effects import active_effects
from rules.core.effects.conditions import tagged
from rules.core.saves.saving_throws import is_spell
from rules.core.turns import actions
from rules.core.turns.acts import action_panel
from rules.core.turns.ready import Ready
from rules.effect import Duration
from rules.errors import Refusal
from rules.fields import Model, Name
from rules.game import Game
from rules.mechanics.kinds.standing import modifiable
from rules.memory import Tally
from rules.numbers import Quantity, Term
from rules.offers import Input, Offer, Panel
from rules.resource import Resource
from rules.rule import PANELS, Extension, Rule
from rules.sheet import Sheet
from rules.state import Creature
from rules.systems.dnd5e import concentration
from rules.systems.dnd5e.vocabulary import is_2024
from rules.triggers import Activity, EffectAdded, Rested

rule = Rule()

SLOTS_USED = Tally("slots_used", "turn")
BONUS_SPELLS = Tally("bonus_spells", "turn")
GREATER_SPELLS = Tally("greater_spells", "turn")
"""Any but a cantrip that takes an action."""
IN_A_TURN = modifiable("spells_in_a_turn", "the spell slots that may be spent in a turn (usually 1)", "dnd5e")
"""Above 1, it stands in place of either edition's limit."""


def _pact_slots(game: Game, creature: Creature) -> int:
    return creature.sheet.pact_slots


PACT = rule.keeps(
    Resource("pact_slots", "Pact slots", _pact_slots, _pact_slots, held_by=lambda c: c.sheet.pact_slots > 0)
)


def _warlock_level(sheet: Sheet) -> int:
    """Where class levels are not given, there cannot be more of them than there are d8 hit dice."""
    return sheet.class_levels.get("warlock") or min(int(sheet.level), sheet.hit_dice.get("d8") or int(sheet.level))


@rule.supplies(SLOTS)
def pact_slots(game: Game, creature: Creature) -> Iterator[tuple[int, Resource]]:
    if PACT.held_by(creature):
        yield max(1, min(5, (_warlock_level(creature.sheet) + 1) // 2)), PACT


@rule.on(Rested)
def pact_slots_return(game: Game, creature: Creature, rest: Rested) -> None:
    PACT.refill(game, creature, game.system.rest_name(rest.long))


def _level_is_known(spell: Spell) -> bool:
    return spell.level > 0 or (spell.power is not None and spell.power.slot is not None)


def _is_greater(spell: Spell) -> bool:
    return spell.level > 0 or spell.cost != "action"


@rule.checks(Activity)
def spells_in_one_turn(game: Game, activity: Activity) -> str | None:
    caster, spell = activity.creature, spell_of(game, activity)
    if not spell or not _level_is_known(spell):
        return None
    if (most := game.number(Quantity(IN_A_TURN, caster), Term("Usual", 1, "base")).total) > 1:
        is_over = spell.slot and SLOTS_USED.of(caster) >= most
        return f"{caster} has already spent {most} spell slots this turn." if is_over else None
    if is_2024(game):
        return f"{caster} has already spent a spell slot this turn." if spell.slot and SLOTS_USED.of(caster) else None
    if (BONUS_SPELLS.of(caster) and _is_greater(spell)) or (spell.cost == "bonus" and GREATER_SPELLS.of(caster)):
        return "A turn with a bonus-action spell has room for no other, except a cantrip that takes an action."
    return None


@rule.on(SpellCast)
def count_spells(game: Game, caster: Creature, cast: SpellCast) -> None:
    spell = cast.spell
    for held in tagged(game, caster, held_tag(spell.name)):
        active_effects.end(game, caster, held, quietly=True)
    if actions.is_counting(game, caster) and _level_is_known(spell):
        SLOTS_USED.add(caster, bool(spell.slot))
        BONUS_SPELLS.add(caster, spell.cost == "bonus")
        GREATER_SPELLS.add(caster, _is_greater(spell))


class ReadiedSpell(Model):
    spell: Name | None = Field(None, description="It is cast now, slot and all, and held by concentration.")


def _hold(game: Game, caster: Creature, readied: ReadiedSpell) -> None:
    power = powers.find_power(caster, readied.spell or "")
    if not is_spell(power) or (power.cost or "action") != "action" or power.limited:
        raise Refusal("Only a cantrip, or a spell that takes an action and a slot, can be held this way.")
    powers.spend_power(game, caster, power, "free")
    held = concentration.begin(
        game, caster, f"readied {power.name}" if caster.is_open else "a spell", held_tag(power.name)
    )
    held.until, held.duration = "target_turn_start", Duration(creature=caster.id, edge="start")


rule.extends(Extension(Ready, ReadiedSpell, before=_hold))


@rule.on(EffectAdded)
def lost_with_concentration(game: Game, caster: Creature, added: EffectAdded) -> None:
    if "readied" in added.effect.tags and getattr(game.command, "spell", None):
        added.effect.source = caster.id
        added.effect.tags.append(concentration.HELD)


@rule.supplies(PANELS)
def ready_a_spell(game: Game, creature: Creature) -> Iterator[Panel]:
    known = [
        p.name for p in creature.sheet.powers if is_spell(p) and (p.cost or "action") == "action" and not p.limited
    ]
    if known and game.is_turn_of(creature):
        inputs = [
            Input("spell", "Spell", "choice", {name: name for name in known}, default=known[0]),
            Input("plan", "When", "text", required=False),
        ]
        note = "Action. It needs concentration, and the slot is spent either way."
        refusal = actions.hindrance(game, Activity(creature, "Ready", "action"))
        yield action_panel(Offer("Ready a spell", {"type": "ready", "actor": creature.id}, inputs, note, refusal))
