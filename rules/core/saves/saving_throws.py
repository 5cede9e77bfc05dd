"""Saving throws that a spell, an ability or a trap forces: a d20 for each target, then damage rolled once."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, Literal

from pydantic import Field

from rules.command import MAX_TARGETS, Result, TargetedCommand, check_corrections
from rules.core.attacks.strikes import Effects
from rules.core.cards import powers
from rules.core.degrees import DEGREES, Degree
from rules.core.effects import active_effects
from rules.core.rolls import Roll, call_out, dice_term, rolls_openly, with_dice_rolled
from rules.core.saves import own_saves, resisting
from rules.core.saves.threats import RolledDamage, Threat, exemption, roll_against, take_called_out
from rules.core.turns import actions
from rules.core.words import damage_label
from rules.dice import Formula
from rules.effect import EffectSpec
from rules.errors import Malformed, NotYours
from rules.fields import Amount, AnyCase, Bonus, Count, DiceText, Id, Name, Natural, Prose, Word, Words
from rules.game import Game
from rules.mechanics.language import OutcomeBlock
from rules.mechanics.outcomes.effects import as_outcomes
from rules.numbers import Quantity, Term
from rules.rule import Rule
from rules.sheet import DamageRoll, Power
from rules.state import Creature
from rules.triggers import Activity

rule = Rule()


class TargetsSave(resisting.ResistChoice):
    """What differs for one target."""

    total: Bonus | None = None
    natural: Natural | None = Field(None, description="Alone, it is the die.")
    degree: Degree | None = None
    modifier: Bonus = 0
    situation: Words = []
    share: Literal["full", "half", "none"] | None = Field(None, description="Of the damage, whatever the degree.")
    damage_total: Amount | None = Field(None, description="Whatever the degree, before resistance.")
    effects: Effects | None = Field(None, description="Whatever the degree, in place of the save's own.")


class SavingThrow(TargetedCommand, resisting.ResistChoice):
    """Forces a saving throw and applies what follows. Each field replaces what `power` says."""

    type: Literal["saving_throw"] = "saving_throw"
    actor: Id | None = Field(None, description="Who forces it. With `power` or `cost`, they pay for it.")
    power: Name | None = None
    cost: Word | None = None
    ability: Word | None = None
    dc: Count | None = None
    damage: DiceText | None = None
    damage_total: Amount | None = Field(None, description="The full damage as called out. Nothing is added to it.")
    damage_types: Words = []
    damage_type: Word | None = Field(None, description="Short for `damage_types` with one.")
    on_success: Annotated[Literal["half", "none"], AnyCase] | None = Field(None, description="Default: `half`.")
    keywords: Words = []
    effects: Effects = Field([], description="Given to each target that fails.")
    condition: Word | None = Field(None, description="Short for an effect that is only this, for its usual time.")
    success_effects: Effects = []
    critical_effects: Effects = Field([], description="Given on a critical failure, in place of `effects`.")
    critical_success: Prose = Field("", description="The ability's own critical result, in words.")
    critical_failure: Prose = ""
    degree: Degree | None = Field(None, description="Called out with no roll at all.")
    ask: bool = Field(False, description="Players get a prompt, and roll their own saves.")
    each: Annotated[dict[Id, TargetsSave], Field(max_length=MAX_TARGETS)] = Field({}, description="By target.")

    @property
    def subject(self) -> str | None:
        return self.actor

    def authorize(self, game: Game) -> None:
        if not self.actor and not game.sender.is_gm:
            raise NotYours("Only the GM can call for a saving throw that no creature forces.")
        if self.actor:
            game.controlled(self.actor)
        for target in self.affected(game):
            if self.for_target(target).resists is not None and not game.sender.controls(target):
                raise NotYours("Whether it resists is the GM’s to decide.")

    def for_target(self, target: Creature) -> TargetsSave:
        shared = TargetsSave(degree=self.degree).deciding(self.resists)
        own = self.each.get(target.id)
        return shared.model_copy(update={name: value for name, value in own if value is not None}) if own else shared


def threat_of(game: Game, actor: Creature | None, fields: SavingThrow, power: Power | None) -> Threat:
    """Everything but its damage, which is rolled after the saves."""
    printed = power.save if power else None
    ability, dc = fields.ability or (printed and printed.ability), fields.dc
    dc = printed.dc if dc is None and printed else dc
    if not ability or dc is None:
        raise Malformed("A saving throw needs an ability and a DC.")
    tags = {*fields.keywords, *fields.situation, *(["spell"] if is_spell(power) else [])}
    tags |= {*power.keywords, f"power:{power.name.casefold()}"} if power else set()
    tags |= {f"slot:{slot}"} if (slot := getattr(fields, "slot", None)) else set()
    own: dict[Degree, str] = {
        "critical_success": fields.critical_success or (printed.critical_success if printed else ""),
        "critical_failure": fields.critical_failure or (printed.critical_failure if printed else ""),
    }
    failing = list(fields.effects)
    if fields.condition:
        known = game.system.condition(fields.condition)
        failing.append(EffectSpec(condition=fields.condition, until=known.usually if known else None))
    active_effects.check_all(game, failing, fields.success_effects, fields.critical_effects)
    return Threat(
        name=power.name if power and actor and not actor.hidden else "",
        source=actor and actor.id,
        ability=own_saves.known_save(game, ability),
        dc=dc_of(game, actor, dc, tags),
        tags=sorted(tags),
        half_on_success=(fields.on_success or (printed.on_success if printed else "half")) == "half",
        results=given_by_hand(failing, fields.success_effects, fields.critical_effects),
        own_results={degree: text for degree, text in own.items() if text},
    )


def dc_of(game: Game, actor: Creature | None, printed: int, tags: Iterable[str]) -> int:
    return (
        game.number(Quantity("dc", actor, tags=frozenset(tags)), Term("DC", printed, "base")).total
        if actor
        else printed
    )


def given_by_hand(
    failure: Sequence[EffectSpec], success: Sequence[EffectSpec], critical_failure: Sequence[EffectSpec]
) -> dict[Degree, list[OutcomeBlock]]:
    specs: dict[Degree, Sequence[EffectSpec]] = {
        "success": success,
        "failure": failure,
        "critical_failure": critical_failure or failure,
    }
    return {degree: as_outcomes(each) for degree, each in specs.items() if each}


def is_spell(power: Power | None) -> bool:
    return power is not None and (power.slot is not None or "spell" in power.keywords)


@rule.handles(SavingThrow)
def saving_throw(game: Game, command: SavingThrow) -> Result:
    actor, targets = game.creature(command.actor) if command.actor else None, command.affected(game)
    if command.power and not actor:
        raise Malformed("Say whose power that is.")
    check_corrections(command.each, targets)
    power = powers.find_power(actor, command.power) if actor and command.power else None
    threat = threat_of(game, actor, command, power)
    if actor:
        _pay(game, actor, power, command.cost)
    saves = {target: command.for_target(target) for target in targets}
    for target, own in saves.items():
        # A choice to resist, sent for a whole group, counts only for those who have a way to.
        if command.targets and not resisting.way_to_resist(game, target):
            saves[target] = own.deciding(False)
    types = command.damage_types or list(filter(None, [command.damage_type]))
    called = command.damage_total is not None
    damage = replaced(power.damage if power else [], command.damage_total if called else command.damage, types)
    bonus_tags = None if called else frozenset([power.usage] if power else [])
    return command.gather(force(game, threat, saves, damage, ask=command.ask, bonus_tags=bonus_tags))


def replaced(parts: list[DamageRoll], dice: int | str | None, types: Sequence[str] = ()) -> list[DamageRoll]:
    """With other dice, if any are given, in place of the damage that is taken at once."""
    if dice is None:
        return parts
    first = DamageRoll(dice=str(dice), damage_types=list(types or (parts[0].damage_types if parts else [])))
    return [first, *(part for part in parts if part.persistent)]


def force(
    game: Game,
    threat: Threat,
    saves: Mapping[Creature, TargetsSave],
    damage: Sequence[DamageRoll],
    *,
    ask: bool,
    bonus_tags: frozenset[str] | None,
) -> dict[str, dict[str, Any]]:
    """Rolls or asks for each save, and applies what follows. With no `bonus_tags`, nothing is added to the damage."""
    active_effects.check_all(game, *(own.effects for own in saves.values()))
    spared = {target: why for target in saves if (why := exemption(game, threat.save_of(game, target)))}
    rolling = [
        target for target, own in saves.items() if target not in spared and not (ask and _rolls_own(target, own))
    ]
    rolled = {target: _roll(game, threat, target, saves[target]) for target in rolling}
    _roll_damage(game, threat, damage, bonus_tags)
    results: dict[str, dict[str, Any]] = {}
    for target, own in saves.items():
        faced = _as_faced(threat, own)
        if target in spared:
            game.tell("spared", f"{target} needs no save: {spared[target].lower()}.", target)
            results[target.id] = {"total": None, "degree": "success", "dealt": 0}
        elif target not in rolled:
            results[target.id] = {"pending": own_saves.ask_for(game, faced, target).id}
        else:
            roll, degree = rolled[target]
            total = roll.total if roll and (roll.is_open or game.sender.is_gm) else None
            outcome = resisting.conclude(game, faced, target, degree, own.resists, roll)
            results[target.id] = {"total": total, **outcome}
    return results


def _pay(game: Game, actor: Creature, power: Power | None, cost: str | None) -> None:
    if power:
        powers.spend_power(game, actor, power, cost, "save")
        powers.tell_used(game, actor, power)
    elif cost:
        actions.spend(game, Activity(actor, "Force a save", actions.known_cost(game, cost), tags=frozenset({"save"})))


def _rolls_own(target: Creature, own: TargetsSave) -> bool:
    settled = own.degree or own.natural or own.total is not None
    return not settled and (target.is_character or target.controller is not None)


def _as_faced(threat: Threat, own: TargetsSave) -> Threat:
    share = "no" if own.share == "none" else own.share
    faced = threat.model_copy(update={"tags": [*threat.tags, *own.situation], "share": share})
    if own.damage_total is not None:
        types = threat.damage[0].damage_types if threat.damage else []
        faced.damage, faced.share, faced.numbers = (
            [RolledDamage(amount=own.damage_total, damage_types=types)],
            "full",
            [],
        )
    if own.effects is not None:
        faced.results = dict.fromkeys(DEGREES, as_outcomes(own.effects))
    return faced


def _roll(game: Game, threat: Threat, target: Creature, own: TargetsSave) -> tuple[Roll | None, Degree]:
    game.check_situations(own.situation)
    if own.degree:
        return None, take_called_out(game, threat, target, own.degree)
    if own.natural or own.total is not None:
        call_out(game, own.total, own.natural)
    extra = [Term("Situation", own.modifier)] if own.modifier else []
    return roll_against(game, _as_faced(threat, own), target, *extra)


def _roll_damage(game: Game, threat: Threat, parts: Sequence[DamageRoll], bonus_tags: frozenset[str] | None) -> None:
    actor = game.creatures.get(threat.source or "")
    threat.persistent = [part for part in parts if part.persistent]
    tags = frozenset({"save", *threat.tags, *(bonus_tags or ())})
    for part in (part for part in parts if not part.persistent):
        terms = game.terms(Quantity("damage", actor, tags=tags)) if actor and bonus_tags is not None else ()
        # Bonuses to a damage roll count once, with its first part.
        added = [term for term in terms if not threat.damage or term.stage != "add"]
        about = Quantity("damage", actor, tags=tags.union(part.damage_types)) if actor else None
        number = with_dice_rolled(game, game.sum([dice_term(game, Formula.parse(part.dice), about=about), *added]))
        if actor:
            active_effects.use_up(game, actor, number)
        threat.damage.append(RolledDamage(amount=max(0, number.total), damage_types=part.damage_types))
        label = damage_label(part.damage_types, len(parts) - len(threat.persistent))
        threat.numbers.append(number.explained(label, secret=actor is not None and not rolls_openly(game, actor)))
