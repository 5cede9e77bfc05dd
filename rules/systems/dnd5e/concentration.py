"""Concentration: one spell at a time, a save for each wound, and the effects that end with it."""

import re
from collections.abc import Iterator

from rules.command import Result
from rules.core import prompts
from rules.core.cards.spells import Cast, Spell, SpellCast
from rules.core.degrees import pass_or_fail, succeeded
from rules.core.effects import active_effects
from rules.core.effects.conditions import effects_with, has
from rules.core.rolls import judged, odds, roll_d20
from rules.core.saves.own_saves import situations
from rules.core.saves.resisting import ResistChoice, if_it_fails, improve
from rules.core.saves.threats import printed_save
from rules.core.turns.acts import action_panel
from rules.effect import Effect, SimpleEffect
from rules.fields import Model
from rules.game import Game
from rules.numbers import Quantity
from rules.offers import Chance, Forecast, Input, Offer, Panel
from rules.rule import PANELS, Extension, PromptKind, Rule
from rules.state import Creature, Prompt
from rules.systems.dnd5e.vocabulary import is_2024
from rules.triggers import CommandEnded, Damaged, EffectAdded, EffectEnded, EncounterEnded, Left

HELD = "concentration"
"""The keyword of a spell that needs it, and the tag of an effect that ends with its source's."""

_ROUNDS_IN = {"round": 1, "minute": 10, "hour": 600}
_DURATION = re.compile(r"\b([1-9][0-9]?) (round|minute|hour)")

rule = Rule()


class NeedsConcentration(Model):
    concentration: bool = False


_CHECKBOX = Input("concentration", "Needs concentration", "check", default=False, required=False)
rule.extends(Extension(Cast, NeedsConcentration, inputs=lambda game, creature: [_CHECKBOX]))


def current(game: Game, creature: Creature) -> Effect | None:
    return next(iter(effects_with(game, creature, "concentrating")), None)


def _title(spell: str) -> str:
    return f"Concentrating on {spell}"[:120]


def begin(game: Game, creature: Creature, spell: str, *tags: str, rounds: int | None = None) -> Effect:
    end(game, creature)
    spec = SimpleEffect(
        name=_title(spell), condition="concentrating", until=None if rounds else "long_rest", rounds=rounds
    )
    return active_effects.give(game, creature, spec, tags=tags)


def end(game: Game, creature: Creature) -> None:
    if held := current(game, creature):
        active_effects.end(game, creature, held)


@rule.on(SpellCast)
def casting_begins_it(game: Game, caster: Creature, cast: SpellCast) -> None:
    if getattr(game.command, "concentration", False) or (cast.spell.power and HELD in cast.spell.power.keywords):
        begin(game, caster, cast.spell.name, rounds=_rounds_of(cast.spell))


def _rounds_of(spell: Spell) -> int | None:
    """None where it is not known, as when a higher slot may lengthen it."""
    if not spell.power or not (found := _DURATION.search(spell.power.duration.lower())):
        return None
    _, _, heightened = spell.power.text.lower().partition("higher")
    may_grow = "concentrat" in heightened or "duration" in heightened
    return None if may_grow else int(found[1]) * _ROUNDS_IN[found[2]]


@rule.on(EffectAdded)
def one_at_a_time(game: Game, bearer: Creature, added: EffectAdded) -> None:
    if "concentrating" in added.effect.conditions:
        for earlier in effects_with(game, bearer, "concentrating"):
            if earlier is not added.effect:
                active_effects.end(game, bearer, earlier)


@rule.on(EffectAdded)
def tie_to_its_caster(game: Game, bearer: Creature, added: EffectAdded) -> None:
    """An effect depends on concentration if it is “sustained”, has the spell's name, or came with the casting."""
    effect, source = added.effect, game.creatures.get(added.effect.source or "")
    if not source or "concentrating" in effect.conditions:
        return
    held, power = current(game, source), source.sheet.power(getattr(game.command, "power", None) or "")
    if effect.until == "sustained":
        effect.duration = None
        held = held or begin(game, source, effect.name)
    named = held is not None and held.name.casefold() == _title(effect.name).casefold()
    if HELD not in effect.tags and (effect.until == "sustained" or named or (power and HELD in power.keywords)):
        effect.tags.append(HELD)


def _release(game: Game, caster: Creature) -> None:
    for bearer in game.creatures.values():
        for effect in [each for each in bearer.effects if each.source == caster.id and HELD in each.tags]:
            active_effects.end(game, bearer, effect)


@rule.on(EffectEnded)
def its_effects_end_too(game: Game, bearer: Creature, ended: EffectEnded) -> None:
    if "concentrating" in ended.effect.conditions:
        _release(game, bearer)


@rule.on(EffectEnded)
def it_ends_when_its_time_is_up(game: Game, bearer: Creature, ended: EffectEnded) -> None:
    effect, caster = ended.effect, game.creatures.get(ended.effect.source or "")
    ran_out = not effect.until and effect.duration is not None and effect.duration.count <= 0
    if caster and ran_out and HELD in effect.tags:
        others = (each for creature in game.creatures.values() for each in creature.effects)
        if not any(each.source == caster.id and HELD in each.tags for each in others):
            end(game, caster)


@rule.on(Left)
def a_departed_foe_lets_go(game: Game, creature: Creature, left: Left) -> None:
    if not creature.is_character:
        _release(game, creature)


@rule.watches(CommandEnded)
def needs_a_clear_head(game: Game, trigger: CommandEnded) -> None:
    for creature in game.creatures.values():
        if current(game, creature) and (not creature.alive or has(game, creature, "incapacitated")):
            end(game, creature)
    # A save that waited in a prompt can bring an effect of a spell that has ended meanwhile.
    casters = {each.source for bearer in game.creatures.values() for each in bearer.effects if HELD in each.tags}
    for caster in game.creatures.values():
        if caster.id in casters and not current(game, caster):
            _release(game, caster)


@rule.on(Damaged)
def each_wound_forces_a_save(game: Game, creature: Creature, damaged: Damaged) -> None:
    if (held := current(game, creature)) and creature.state == "up":
        dc = max(10, damaged.amount // 2)
        dc = min(dc, 30) if is_2024(game) else dc
        prompts.ask(game, SAVE, creature, f"{held.name}: Constitution save, DC {dc}.", dc=dc, effect=held.id)


def _save(game: Game, creature: Creature) -> Quantity:
    return Quantity("save", creature, "con", tags=frozenset({HELD, *game.command.situation}))


def _roll(game: Game, prompt: Prompt, answer: ResistChoice) -> Result:
    creature, dc = game.creatures[prompt.creature], prompt.data["dc"]
    roll = roll_d20(game, _save(game, creature), printed_save(creature, "con"))
    kept = succeeded(judged(game, roll, pass_or_fail(roll.natural, roll.total, dc)))
    text = f"{creature}’s concentration{roll.aside(f', {roll.total} against DC {dc}')}: {'kept' if kept else 'lost'}."
    game.tell("concentration", text, creature, numbers=[roll.explained("Saving throw")], total=roll.guarded, kept=kept)
    if not kept and answer.resists:
        improve(game, creature, "failure")
    elif not kept:
        end(game, creature)
    return {"total": roll.total, "success": current(game, creature) is not None}


def _offers(game: Game, prompt: Prompt) -> Iterator[Offer]:
    creature, dc = game.creatures[prompt.creature], prompt.data["dc"]
    bonus = game.number(_save(game, creature), printed_save(creature, "con"))
    found = odds(bonus, lambda natural, total: total >= dc)
    yield Offer(
        "Roll to keep concentrating",
        prompts.answer_command(prompt),
        if_it_fails(game, creature),
        note=f"{bonus.total:+} against DC {dc}",
        rolls=True,
        situations={name: label for name, label in situations(game, creature).items() if "cover" not in name},
        odds=[Forecast([Chance("Kept", found[True])])] if found else [],
        numbers=[bonus.explained("Saving throw")],
    )


def _stands(game: Game, prompt: Prompt) -> bool:
    held = current(game, game.creatures[prompt.creature])
    return held is not None and held.id == prompt.data["effect"]


SAVE = rule.asks(PromptKind("concentration", ResistChoice, _roll, _offers, _stands, routine=True))


@rule.watches(EncounterEnded)
def unrolled_saves_lapse(game: Game, ended: EncounterEnded) -> None:
    game.table.prompts = [prompt for prompt in game.table.prompts if prompt.kind != SAVE.id]


@rule.supplies(PANELS)
def letting_go(game: Game, creature: Creature) -> Iterator[Panel]:
    if held := current(game, creature):
        command = {"type": "remove_effect", "effect": held.id}
        yield action_panel(Offer("Stop concentrating", command, note=f"{held.name}. Its effects end."), folded=False)
