"""A whole power as a card: what it does, whom it is aimed at, and whether it can be played again."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from rules.mechanics.reader import amounts
from rules.mechanics.reader.blocks import Builder, reminder
from rules.mechanics.reader.bloodied_damage import bloodied_damage
from rules.mechanics.reader.clauses import Branching, Clause, Context, Data, Lasts, Step
from rules.mechanics.reader.effects import Effects
from rules.mechanics.reader.grammar import Sentence
from rules.mechanics.reader.layout import Layout, lines_of, new_passage
from rules.mechanics.reader.named_attacks import NamedAttacks, named_attacks
from rules.mechanics.reader.passage import Passage
from rules.mechanics.reader.requirements import none_of
from rules.mechanics.reader.scaling import Growth
from rules.mechanics.reader.words import LONGEST_SENTENCE, count, plain_words, sentences, tidy
from rules.sheet import Power

_OPTION = re.compile(r"([A-Z][\w' -]{2,30})\. (.*)")
_AGAIN = (
    r"\byou can\b.{0,160}?\b(?:repeat th(?:e|is) attack|(?:in this|that) way again|attack again|create a new"
    r"|make (?:the|a melee spell) attack|target another creature)"
)
_FOR_AN_ACTION = r"\b(?:as|use|take) (?:your|an?) (?P<minor>bonus )?(?:magic )?action|\byou (?P<sustain>sustain) th"
_AS_THEY_MOVE = r"\b(?:creature|enemy)\b.{0,60}?\b(?:enters|moves (?:in)?to)\b"
_AS_THEY_COME = (
    r"\b(?:creature|enemy)\b.{0,80}?"
    r"\b(?:enters|moves (?:to|into|within)|(?:starts|ends) its turn|at the start of its turn)\b"
)
_AS_IT_IS_CAST = r"\bappears\b|\b(?:is|you) cast\b"
_STRIKES = r"\bsav(?:e|ing throw)\b(?!s| dc)|\dd\d{1,2} (?:{type} )?damage"
_SUSTAIN = r"sustain(?: minor| move| standard)?: "
_SUSTAINED = (
    rf"{_SUSTAIN}the (?P<what>effect|zone|wall)s? (?:persists?|continues?)(?: until the end of your next turn)?\."
)
_SUSTAINED_ATTACK = rf"{_SUSTAIN}repeat the attack(?: against [a-z ]{{3,40}})?\.(?!.*\bdamage\b)"
_ONLY_A_NOTE = {"kind", "whom", "only_if", "note", "until", "rounds"}
_SEVERAL = r"\byou (?:create|hurl) ({count}) (?:[a-z]+ )?(?:rays|beams|bolts)\b"


class CardReader:
    def __init__(self, context: Context, power: Power, others: Sequence[Power] = ()) -> None:
        self.context, self.power, self.others = context, power, others
        self.growth = Growth(context, power)
        self.lasts = self._own_duration()
        self.builder = Builder(context, power, self.growth, Effects(context, self.growth, self.lasts))
        self._low = tidy(power.text).lower()

    def _own_duration(self) -> Lasts | None:
        context, power = self.context, self.power
        if power.duration:
            return amounts.of_the_card(context, power.duration)
        if not context.system.prose.lasting_keywords.isdisjoint(power.keywords):
            return Lasts("encounter_end")
        return Lasts("sustained") if "concentration" in power.keywords else None

    def card(self) -> Data | None:
        """None if there is nothing to do, and nothing to say."""
        power = self.power
        then = self._choice() or self._named_attacks() or self._outcomes(power)
        if power.healing and not any(each["kind"] in ("heal", "attack", "save") for each in walk(then)):
            then.insert(0, {"kind": "heal", "amount": self.growth.printed(power.healing, 0, "heal")})
        then += self._gained()
        for text, needs in self.growth.left:
            self.builder.unread.append(text)
            then.append(reminder([text], needs))
        if not any(each["kind"] != "remind" for each in then) and not self.builder.unread and self.builder.scenery:
            self.builder.unread += self.builder.scenery
            then.append(reminder(self.builder.scenery))
        if not then:
            return None
        aim, again = self._aim(then), self._again(then)
        if again and self._waits_for_a_creature:
            aim, then = "area", [each for each in then if each["kind"] != "save"]
        return {"kind": "card", "aim": aim, "then": then, "most_targets": self._most_targets(), "again": again}

    @cached_property
    def _waits_for_a_creature(self) -> bool:
        """Casting an area over a creature is not that creature's entering it."""
        told = (each[:LONGEST_SENTENCE].lower() for each in sentences(tidy(self.power.text)))
        first = next((each for each in told if self.context.search(_STRIKES, each)), "")
        opening = re.split(r"\bsav(?:e|ing)\b", first)[0]
        return bool(self.context.search(_AS_THEY_COME, opening)) and not self.context.search(_AS_IT_IS_CAST, first)

    def _outcomes(self, power: Power) -> list[Data]:
        other = bloodied_damage(self.context, power)
        then = self._told(other.rest if other else power)
        if other and then and then[0]["kind"] == "attack" and then[0]["damage"]:
            other.put_in(then[0])
        return then

    def _told(self, power: Power) -> list[Data]:
        passage = new_passage(self.context, power)
        Layout(passage, self.growth).read(power, self.others)
        unasked = None if passage.save else passage.adopt_printed_save()
        self._settle(passage)
        self.builder.effects.card_lasts = self.lasts or passage.own_duration
        then = self.builder.outcomes(passage.steps)
        if power.name.endswith(": saving throw"):
            # An importer split this card off an attack. Only its save is left to do.
            self.builder.unread[:] = [each["text"] for each in walk(then[-2:]) if each["kind"] == "remind"]
            return [each for each in then if each["kind"] == "save"]
        may_wait = passage.first_save == "later" or (passage.first_save == "in_an_option" and "spell" in power.keywords)
        if unasked and may_wait and then[0]["kind"] == "save":
            options = [{"name": "With no save yet", "then": []}, {"name": "With its save", "then": then[:1]}]
            then[0] = {"kind": "choose", "options": options}
        return then

    def _settle(self, passage: Passage) -> None:
        """What can be judged only once all is read."""
        steps, prose = passage.steps, self.context.system.prose
        rolls = [each for each in steps if isinstance(each, Branching) and each.kind in ("attack", "save")]
        if passage.zone and not rolls and (self.power.slot is not None or self.power.save):
            passage.zone.data["leads"] = True
        for clause in passage.given:
            linked = clause.lasts.with_condition if clause.lasts else None
            home = next(
                (each for each in passage.lists() if any(getattr(one, "condition", 0) == linked for one in each)), None
            )
            if linked and home is not None and clause not in home and clause in steps:
                steps.remove(clause)
                home.append(clause)
        for clause in (
            [each for each in steps if isinstance(each, Clause)] if rolls and not prose.has_effect_lines else ()
        ):
            before_the_roll = steps.index(clause) < steps.index(rolls[0]) and not prose.has_degrees
            lingers = "ongoing" in clause.data and clause.open_ended
            if (
                clause.kind in ("effect", "outcome")
                and clause.whom != "me"
                and not (before_the_roll or lingers or clause.moment)
            ):
                clause.kind = "unread"
        for clause in [each for each in steps if isinstance(each, Clause) and "damage" in str(each.data.get("amount"))]:
            # Only a roll's result, or the damage itself, knows how much was dealt.
            harms = [each for each in steps if each.kind == "damage"]
            if not rolls and len(harms) == 1 and _is_dealt(harms[0]) and clause.whom == "me" and not clause.only_if:
                harms[0].data["then"] = [clause.data | {"whom": "me"}]
                steps.remove(clause)
            elif not (prose.has_degrees and rolls and rolls[0].kind == "save" and self.power.damage):
                clause.kind = "unread"
        if prose.has_effect_lines and (found := self.context.search(_SUSTAINED, self._low)):
            for each in self._sustained(passage, found["what"]):
                if each.lasts and each.lasts.until == "source_turn_end":
                    each.lasts = replace(each.lasts, until="sustained")
        if rolls and rolls[0].kind == "attack":
            rolls[0].data |= self._several_attacks() | self._with_the_weapon()

    def _with_the_weapon(self) -> Data:
        """A library power prints an ability where a bonus would be."""
        context, power = self.context, self.power
        if not (weapon := context.weapon) or not power.attack:
            return {}
        data: Data = {"critical_dice": power.critical_dice or weapon.critical_dice}
        data |= {"reach": weapon.kind} if power.attack.kind in ("melee", "ranged") else {}
        found = context.search(r"(?<!secondary )\battack: ({amount}) vs", self._low)
        own = amounts.formula(context, found[1]) if found else power.attack_ability
        return data | ({"bonus": f"{own} + ({weapon.to_hit})"} if own and not power.attack.bonus else {})

    def _sustained(self, passage: Passage, what: str) -> Sequence[Step]:
        """“The effect” is the Effect line's, and a hit's only if there is no such line."""
        zones = [passage.zone] if passage.zone else []
        if what != "effect":
            return zones
        return [*zones, *(each for each in passage.given if each in passage.steps or not self.power.effect)]

    def _several_attacks(self) -> Data:
        context = self.context
        if found := context.search(r"\battack: [^\n]{0,60}? vs\.? {defense}, ({count}) attacks\b(?! per)", self._low):
            return {"times": count(found[1]), "spread": True}
        found = (
            context.search(_SEVERAL, self._low)
            if "attack for each" in self._low or "attack against one" in self._low
            else None
        )
        times = self.growth.grown(str(count(found[1])) if found else "1", "attacks")
        return {"times": times, "spread": True} if times != "1" and (found or "attacks" in self.growth.by_level) else {}

    def _named_attacks(self) -> list[Data]:
        ways = {each.power.name: self._making(each) for each in named_attacks(self.context, self.power, self.others)}
        options = [{"name": name, "then": then} for name, then in ways.items() if then]
        return [{"kind": "choose", "options": options}] if len(options) > 1 else next(iter(ways.values()), [])

    def _making(self, named: NamedAttacks) -> list[Data]:
        reader = CardReader(replace(self.context, attacks=True), named.power, self.others)
        attack = next((each for each in reader._outcomes(named.power) if each["kind"] == "attack"), None)
        if not attack:
            return []
        self.builder.unread += reader.builder.unread
        rest = self.power.model_copy(
            update={"attack": named.power.attack, "damage": [], "effect": "", "text": named.rest}
        )
        return [named.around(attack, each) if each["kind"] == "attack" else each for each in self._outcomes(rest)]

    def _choice(self) -> list[Data]:
        """“One of the following”, each a paragraph that starts with its name. The power's fields are the first's."""
        introduction, *rest = lines_of(self.power.text) or [""]
        named = [found for each in rest if (found := _OPTION.fullmatch(each))]
        if "uses one of the following" not in introduction or not 2 <= len(named) == len(rest) <= 12:
            return []
        options = []
        for place, found in enumerate(named):
            bare: dict[str, Any] = {"save": None, "attack": None, "damage": []} if place else {}
            then = self._outcomes(self.power.model_copy(update={"text": found[2], **bare}))
            options.append({"name": found[1], "then": then})
        return [{"kind": "choose", "options": options}]

    def _gained(self) -> Iterator[Data]:
        """What heightened lines add. They do not add up: each counts only until the rank of the next."""
        ranks = sorted({rank for rank, _ in self.growth.gained})
        for rank, text in self.growth.gained:
            clauses = Sentence(self.context, plain_words(self.context.system, text)).read()
            higher = [none_of(self.growth.from_rank(each)) for each in ranks if each > rank][:1]
            for clause in clauses:
                clause.only_if = [self.growth.from_rank(rank), *higher]
            yield from self.builder.outcomes(list(clauses))

    def _aim(self, then: list[Data]) -> str:
        acts = [each for each in walk(then, into_effects=False) if each["kind"] not in ("remind", "choose")]
        theirs = [each for each in acts if each.get("whom", "them") in ("them", "them_and_me")]
        if any(each["kind"] == "zone" for each in acts) and not any(each["kind"] == "attack" for each in acts):
            return "area"
        if self._is_for_an_ally and not any(each["kind"] in ("attack", "save") for each in acts):
            return "allies" if theirs or not acts else "self"
        if any(map(self._harms, theirs)) or any(
            m.get("against") == "target" for each in acts for m in each.get("modifiers", ())
        ):
            return "enemies"
        if theirs and all(each["kind"] == "effect" and set(each) <= _ONLY_A_NOTE for each in theirs):
            return "anyone"
        return "allies" if theirs else "self"

    @property
    def _is_for_an_ally(self) -> bool:
        target = self.context.target
        return bool(re.search(r"\ball(?:y|ies)\b", target)) and not re.search("enem|creature", target)

    def _harms(self, block: Data) -> bool:
        if block["kind"] != "effect":
            return block["kind"] in ("attack", "save", "saving_throw", "damage")
        if name := block.get("condition"):
            return not self.context.system.conditions[name].helpful
        worse = any(
            str(each.get("amount") or each.get("dice")).lstrip("5* (").startswith("-")
            or each.get("edge") == "disadvantage"
            for each in block.get("modifiers", ())
        )
        exposed = any(each.get("against") and each["how"] != "disadvantage" for each in block.get("mechanics", ()))
        slower = any(each.get("how") == "percent" and each["amount"] < 100 for each in block.get("mechanics", ()))
        return (
            worse
            or exposed
            or slower
            or "ongoing" in block
            or "vulnerabilities" in block
            or bool(re.search("(?i)can't|grants", block.get("note", "")))
        )

    def _most_targets(self) -> str | None:
        """Only where a spell counts them, since it refuses any more."""
        growth = self.growth
        if "targets" not in growth.steps and "targets" not in growth.by_rank:
            return None
        opening = self.power.text.partition("\n")[0][:300].lower()
        found = self.context.search(
            r"\bup to ({count}) (?:[a-z]+ )?creatures", f"{self.power.target.lower()} {opening}"
        )
        if not found and self.context.search(r"\bcreatures\b", self.power.target.lower() or opening.partition(". ")[0]):
            return None
        return growth.grown(str(count(found[1])) if found else "1", "targets")

    def _again(self, then: list[Data]) -> Data | None:
        options = [each for block in then for option in block.get("options", ()) for each in option["then"]]
        rolls = [each for each in (*then, *options) if each["kind"] in ("attack", "save")]
        if rolls and self.context.search(_SUSTAINED_ATTACK, self._low):
            return {"until": "sustained", "cost": "free", "then": rolls}
        if not rolls or not self.lasts or (self.power.slot is None and not self._waits_for_a_creature):
            return None
        lasting = {"until": self.lasts.until, "rounds": self.lasts.rounds}
        told = [each[:LONGEST_SENTENCE].lower() for each in sentences(tidy(self.power.text))]
        lingers = any(self.context.search(_AS_THEY_MOVE, each) and re.search("sav|damage", each) for each in told)
        has_a_zone = any(each["kind"] == "zone" for each in then)
        if rolls[0]["kind"] == "save" and (lingers or has_a_zone or self._waits_for_a_creature):
            return lasting | {"cost": "free", "then": rolls}
        for sentence in (each for each in told if self.context.search(_AGAIN, each)):
            if found := self.context.search(_FOR_AN_ACTION, sentence):
                # Sustaining has its own button, which pays the action.
                cost = "free" if found["sustain"] else "minor" if found["minor"] else "main"
                return lasting | {"cost": cost, "then": rolls}
        return None


def _is_dealt(harm: Step) -> bool:
    return isinstance(harm, Clause) and harm.whom == "them" and not harm.described and bool(harm.data["amount"])


def walk(value: object, *, into_effects: bool = True) -> Iterator[Data]:
    """Every block, at any depth."""
    if isinstance(value, list):
        for each in value:
            yield from walk(each, into_effects=into_effects)
    elif isinstance(value, dict):
        if "kind" in value:
            yield value
        for name, each in value.items():
            if name != "only_if" and (into_effects or name != "mechanics"):
                yield from walk(each, into_effects=into_effects)
