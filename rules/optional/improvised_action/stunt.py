"""A template worked out for one character: the finished card."""

from dataclasses import dataclass, replace

from rules.core.attacks.strikes import Strike
from rules.game import Game
from rules.numbers import Number, Term
from rules.optional.improvised_action import attack_bonus
from rules.optional.improvised_action.declaration import rule
from rules.optional.improvised_action.rewriting import Improviser, Rewritten, rewrite
from rules.optional.improvised_action.template import Template
from rules.state import Creature
from rules.system import AttackOutcome
from rules.systems.dnd4e.classes import find_class

_NEVER_APPLY = ("ability", "proficiency", "enhancement", "feat")


@dataclass(frozen=True)
class Stunt:
    actor: Creature
    power: Template
    weapon_die: int
    bonus: Number
    """Before situational modifiers."""
    lines: dict[str, Rewritten]

    @property
    def damage(self) -> str | None:
        return "+".join(part.dice for part in self.lines["hit"].damage) or None

    @property
    def dropped(self) -> list[str]:
        return [build for line in self.lines.values() for build in line.dropped]

    @property
    def to_check(self) -> list[str]:
        marks = [f"{name.capitalize()}: {mark}" for name, line in self.lines.items() for mark in line.to_check]
        if self.lines["hit"].unrolled:
            marks.append("Hit: its damage has a condition, so it is not rolled with the attack.")
        if self.power.defense and not self.power.hit:
            marks.append("The power has no hit line. Add it, or it deals no damage.")
        if self.power.path and not self.power.class_name:
            marks.append("Say which class qualifies for this paragon path. Until then, yours does not.")
        if not self.power.path and not attack_bonus.origin_of(self.power).roles:
            marks.append("The power’s class is not one that Turnwright knows, so its role counts as another.")
        if not attack_bonus.calling_of(self.actor.sheet).roles:
            marks.append(f"{self.actor.name}’s sheet has no known class. Give it a role and a power source.")
        if not find_class(self.power.class_name) and "weapon" in self.power.keywords:
            marks.append(f"Its class has no weapon die on record, so [W] is d{self.weapon_die}.")
        return marks


def work_out_stunt(game: Game, actor: Creature, power: Template, weapon_die: int | None = None) -> Stunt:
    die = weapon_die or attack_bonus.weapon_die(power)
    bonus = game.sum(attack_bonus.terms(actor.sheet, power, rule.options_for(game, actor)))
    who = Improviser(max(0, int(actor.sheet.level)), die, power.attack_ability, bonus.total, power.rolls_to_hit)
    lines = {name: rewrite(getattr(power, name), who) for name in ("hit", "miss", "effect")}
    return Stunt(actor, power, die, bonus, lines)


def strike_of(game: Game, stunt: Stunt) -> Strike:
    power = stunt.power
    strike = Strike(
        actor=stunt.actor,
        name=power.name,
        bonus=stunt.bonus.counted,
        versus=power.defense or "ac",
        tags=frozenset({"attack", "improvised", power.kind, *power.keywords, *game.command.situation}),
        damage=stunt.lines["hit"].damage,
        half_on_miss=stunt.lines["miss"].text.lower().startswith("half damage"),
        judge=_outcome,
    )
    barred = [
        term for term in game.number(strike.against(None)).counted if term.type in _NEVER_APPLY and term.amount > 0
    ]
    return replace(strike, bonus=[*strike.bonus, *(Term(f"{t.label} does not apply", -t.amount) for t in barred)])


def _outcome(natural: int | None, total: int, defense: int) -> AttackOutcome:
    """A natural 20 is not an automatic hit."""
    if natural == 1 or total < defense:
        return "miss"
    return "critical" if natural == 20 else "hit"
