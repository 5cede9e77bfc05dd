"""What a card will do, in few words and with this creature's numbers. `sentences` has the long, general wording."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter

from rules.core import degrees
from rules.core.effects.durations import ROUNDS_IN_A_MINUTE
from rules.core.effects.effect_words import modifier_words, resisted
from rules.core.words import length_of_time, plural
from rules.dice import Formula
from rules.effect import SimpleEffect
from rules.errors import Refusal, RulesError
from rules.game import Game
from rules.mechanics import formulas
from rules.mechanics.language import THEM, OutcomeBlock, Them, unmet
from rules.mechanics.occasion import Occasion
from rules.mechanics.outcomes.deeds import SkillCheck, TakeAction
from rules.mechanics.outcomes.effects import Bonus, EndEffect, GiveEffect
from rules.mechanics.outcomes.hit_points import Damage, Heal, TempHp
from rules.mechanics.outcomes.offers import OfferOutcomes
from rules.mechanics.outcomes.questions import Choose, Option, Remind
from rules.mechanics.outcomes.rolls import AddedDamage, Attack, DamagePart, Save
from rules.mechanics.outcomes.zones import MakeZone
from rules.mechanics.sentences import in_words
from rules.mechanics.targets import Me
from rules.sheet import Power

Line = tuple[str, str]
"""A moment, such as “Hit”, and its words."""

_KNOWN_LATER = {"damage", "healing", "natural", "total", "spent"}
_TO_THE_HOLDER = {
    "the user’s": "your",
    "the user is": "you are",
    "the user has": "you have",
    "the user": "you",
    "the creature": "the target",
    "the type of the target is one of": "the target is",
    "the size of the target is one of": "the target is",
}
_DENIAL = re.compile(r"it is not so that ([^,()]{1,60}?) (is|are|has|have)\b")
_DENIED = {"is": "is not", "are": "are not", "has": "does not have", "have": "do not have"}
_UNTIL = {
    "this_turn_end": "this turn",
    "target_turn_start": "until their next turn",
    "target_turn_end": "through their next turn",
    "source_turn_start": "until your next turn",
    "source_turn_end": "through your next turn",
    "sustained": "while sustained",
    "save_ends": "save ends",
    "encounter_end": "this encounter",
    "short_rest": "until a rest",
    "long_rest": "until a long rest",
}


@dataclass
class Summary:
    game: Game
    occasion: Occasion
    power: Power | None = None
    has_targets: bool = True
    """Without any, all of it is the user's, which goes without saying."""
    leaves: list[Line] = field(default_factory=list)
    """The reminders that were passed, each with its moment."""

    def lines(self, outcomes: Sequence[OutcomeBlock]) -> list[Line]:
        found = [line for each in outcomes for line in self._lines(each) if line[1]]
        return [(moment, _listed(words for _, words in alike)) for moment, alike in groupby(found, itemgetter(0))]

    def of(self, outcome: OutcomeBlock, moment: str = "") -> str:
        """Without whom it is for, or on what condition."""
        match outcome:
            case Remind():
                self.leaves.append((moment, outcome.text))
                return ""
            case Attack() | Save() | SkillCheck():
                head, *results = (line for line in self._roll(outcome) if line[1])
                inner = "; ".join(f"{result.lower()}: {words}" for result, words in results)
                return f"{head[0].lower()} {head[1]}{f' ({inner})' if inner else ''}"
            case Damage():
                dealt = " ".join([self.amount(outcome.amount), *outcome.damage_types, "damage"])
                if outcome.shared is not None:
                    dealt = f"{self.amount(outcome.shared)} × {dealt}, shared among the targets"
                return _listed([dealt, self.all_of(outcome.then, moment)])
            case Heal():
                return f"heals {self.amount(outcome.amount)}"
            case TempHp():
                return f"{self.amount(outcome.amount)} temporary hit points"
            case EndEffect() if outcome.name or outcome.condition:
                return f"{'your ' if outcome.mine else ''}{outcome.name or outcome.condition} ends"
            case TakeAction():
                return outcome.action
            case GiveEffect():
                return self._effect(outcome)
            case MakeZone():
                return _with_aside("a zone", [self._lasting(outcome)])
            case OfferOutcomes() if not outcome.prices:
                return _with_aside("a prompt to take or leave", [outcome.name])
            case Choose():
                return " or ".join(map(self._option, outcome.options))
        return self._general(outcome)

    def _option(self, option: Option) -> str:
        words = self.all_of(option.then, option.name)
        said_by_its_name = words.replace(", ", " and ") == option.name.lower()
        return _with_aside(option.name, [*map(in_words, option.prices), "" if said_by_its_name else words])

    def all_of(self, outcomes: Iterable[OutcomeBlock], moment: str = "") -> str:
        return _listed(self._qualified(each, self.of(each, moment)) for each in outcomes)

    def amount(self, how_much: int | str) -> str:
        if formulas.names_in(how_much) & _KNOWN_LATER or "their." in str(how_much) or "target." in str(how_much):
            return formulas.in_words(how_much, lambda key: key.replace("_", " "))
        try:
            return str(self.occasion.formula(self.game, how_much))
        except Refusal:
            return str(how_much)

    def damage(self, parts: Iterable[DamagePart]) -> str:
        ongoing, worded = self.game.system.ongoing_word.lower(), []
        for part in parts:
            if (amount := self.amount(part.amount)) != "0":
                kind = [ongoing if part.persistent else "", " and ".join(part.damage_types)]
                worded.append(" ".join(filter(None, [amount, *kind])))
        return " plus ".join(worded)

    def _lines(self, outcome: OutcomeBlock) -> Iterator[Line]:
        if isinstance(outcome, Attack | Save | SkillCheck):
            (moment, head), *results = self._roll(outcome)
            yield from [(moment, self._qualified(outcome, head)), *results]
        elif isinstance(outcome, Choose) and len(outcome.options) == 1:
            yield from self.lines(outcome.options[0].then)
        else:
            yield "Effect", self.all_of([outcome])

    def _check(self, check: SkillCheck) -> list[Line]:
        against = f"their {check.versus.capitalize()}" if check.versus else f"DC {self.amount(check.dc)}"
        results = {degrees.words(degree).capitalize(): getattr(check, degree) for degree in reversed(degrees.DEGREES)}
        lines = [(moment, self.all_of(then, moment)) for moment, then in results.items()]
        return [("Check", f"{check.skill.capitalize()} against {against}"), *lines]

    def _roll(self, roll: Attack | Save | SkillCheck) -> list[Line]:
        if isinstance(roll, SkillCheck):
            return self._check(roll)
        damage = self.damage(roll.damage_of(self.game, self.occasion) if isinstance(roll, Attack) else roll.damage)
        damage = f"{damage} damage" if damage else ""
        if isinstance(roll, Attack):
            half = "half damage" if damage and roll.half_on_miss else ""
            results = [
                ("Hit", _listed([damage, *map(self._extra, roll.extra_damage)]), roll.hit),
                ("Critical hit", self._critical_dice(roll), roll.critical),
                ("Miss", half, roll.miss),
            ]
        else:
            half = "half damage" if damage and roll.half_on_success else ""
            results = [
                ("Failure", damage, roll.failure),
                ("Critical failure", "", roll.critical_failure),
                ("Success", half, roll.success),
                ("Critical success", "", roll.critical_success),
            ]
        lines = [(moment, _listed([dealt, self.all_of(then, moment)])) for moment, dealt, then in results]
        return [(roll.kind.capitalize(), self.head(roll)), *lines]

    def _extra(self, part: AddedDamage) -> str:
        needs = _own(" and ".join(map(in_words, part.only_if)))
        return f"{self.damage([part])} more{f' if {needs}' if needs else ''}"

    def _critical_dice(self, attack: Attack) -> str:
        """What the weapon adds to the game's own rule."""
        actor = self.occasion.me
        assert actor
        try:
            strike = attack.strike(self.game, self.occasion, actor, self.power)
        except RulesError:
            return ""
        if not (usual := next((Formula.parse(each.dice) for each in strike.damage if not each.persistent), None)):
            return ""
        dice, added = self.game.system.critical_weapon(usual, Formula.parse(strike.critical_dice or 0), strike.tags)
        return _listed([f"rolled as {dice}" if dice != usual else "", f"{added} more" if added != Formula() else ""])

    def head(self, roll: Attack | Save) -> str:
        """As in “+7 vs AC” or “DC 15 Dexterity”."""
        game, actor = self.game, self.occasion.me
        assert actor
        names = {**game.system.defenses, **game.system.saves}
        try:
            if isinstance(roll, Save):
                threat = roll.threat(game, self.occasion, self.power)
                return f"DC {threat.dc} {names[threat.ability]}"
            strike, times = roll.strike(game, self.occasion, actor, self.power), self.amount(roll.times)
        except RulesError as error:
            return error.message
        bonus = game.number(strike.against(None), *strike.bonus).total
        return f"{'' if times == '1' else f'{times} × '}{bonus:+} vs {names[strike.versus]}"

    def _qualified(self, outcome: OutcomeBlock, words: str) -> str:
        settled = [each for each in outcome.only_if if each.is_known_beforehand()]
        if not words or unmet(self.game, self.occasion, settled):
            return ""
        only_if = [each for each in outcome.only_if if each not in settled]
        whom = outcome.whom
        goes_without_saying = isinstance(whom, Them) or (isinstance(whom, Me) and not self.has_targets)
        if not goes_without_saying and not isinstance(outcome, MakeZone):
            words = f"{_own(in_words(whom))}: {words}"
        return f"{words} if {_own(' and '.join(map(in_words, only_if)))}" if only_if else words

    def _general(self, outcome: OutcomeBlock) -> str:
        bare = outcome.model_copy(update={"whom": THEM, "only_if": []})
        if isinstance(formula := getattr(bare, "amount", None), str):
            amount = self.amount(formula)
            bare = bare.model_copy(update={"amount": int(amount) if amount.isdecimal() else amount})
        return _own(in_words(bare).removeprefix(f"{in_words(THEM)} "))

    def _effect(self, effect: GiveEffect) -> str:
        system, value = self.game.system, self.amount(effect.value)
        named = [(name, system.condition(name)) for name in filter(None, [effect.condition, *effect.also])]
        parts = [f"{name} {value}" if known and known.valued else name for name, known in named]
        parts += map(self._bonus, effect.modifiers)
        if ongoing := effect.ongoing:
            types = " and ".join(ongoing.damage_types) or "damage"
            parts.append(f"{system.ongoing_word.lower()} {self.amount(ongoing.amount)} {types}")
        parts += [f"regeneration {self.amount(effect.regeneration)}"] if effect.regeneration else []
        kinds = [resisted(self.game, self.amount(amount), kind) for kind, amount in sorted(effect.resistances.items())]
        parts += [f"resist {', '.join(kinds)}"] if kinds else []
        parts += [f"vulnerable {self.amount(amount)} {kind}" for kind, amount in sorted(effect.vulnerabilities.items())]
        name = effect.name or self.occasion.name
        does = f"{name}: {' and '.join(parts)}" if effect.mechanics and parts else " and ".join(parts) or name
        asides = [self._lasting(effect), "once" if effect.once else ""]
        asides += [f"then {_name_of(effect.aftereffect)}"] if effect.aftereffect else []
        asides += [f"{_name_of(effect.first_failed_save)} after a failed save"] if effect.first_failed_save else []
        return _with_aside(does, asides)

    def _bonus(self, bonus: Bonus) -> str:
        actor = self.occasion.me
        assert actor
        amount = self.amount(bonus.amount)
        if not amount.lstrip("-").isdecimal():
            return f"{amount} to {bonus.to}"
        words = modifier_words(self.game, bonus.worked_out(self.game, self.occasion, actor, int(amount)))
        return _with_aside(words[:1].lower() + words[1:], [bonus.only and f"only {bonus.only}"])

    def _lasting(self, effect: GiveEffect | MakeZone) -> str:
        rounds = "" if effect.rounds is None else self.amount(effect.rounds)
        if rounds.isdecimal():
            minutes, over = divmod(int(rounds), ROUNDS_IN_A_MINUTE)
            rounds = plural(int(rounds), "round") if over or not minutes else length_of_time(minutes)
        elif rounds:
            rounds = f"{rounds} rounds"
        concentrates = effect.until == "sustained" and "concentration" in self.occasion.tags
        return _listed(["concentration" if concentrates else _UNTIL.get(effect.until or "", ""), rounds])


def _name_of(effect: SimpleEffect) -> str:
    conditions = " and ".join(filter(None, [effect.condition, *effect.also]))
    return conditions or effect.name or ("ongoing damage" if effect.ongoing else "a lesser effect")


def _own(words: str) -> str:
    """A card speaks to whoever holds it."""
    for general, own in _TO_THE_HOLDER.items():
        words = words.replace(general, own)
    return _DENIAL.sub(lambda found: f"{found[1]} {_DENIED[found[2]]}", words)


def _listed(parts: Iterable[str | None]) -> str:
    return ", ".join(filter(None, parts))


def _with_aside(words: str, asides: Iterable[str | None]) -> str:
    return f"{words} ({aside})" if (aside := _listed(asides)) else words
