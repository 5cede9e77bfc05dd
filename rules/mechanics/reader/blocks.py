"""A passage as the blocks of a card. The power's own fields outrank its prose, for the numbers that both give."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from rules.core.degrees import DEGREES
from rules.core.words import capital
from rules.mechanics.reader.clauses import Branching, Clause, Context, Data, Step, effect
from rules.mechanics.reader.effects import Effects
from rules.mechanics.reader.offers import is_offered, offers
from rules.mechanics.reader.requirements import none_of, tagged
from rules.mechanics.reader.scaling import Growth
from rules.mechanics.reader.wielding import WEAPON_DICE
from rules.sheet import Power

LONGEST_REMINDER = 500

_BASIC = {"critical_success": "no", "success": "half", "failure": "full", "critical_failure": "double"}
_TIMES = {"no": 0, "half": 0, "full": 1, "double": 2, "triple": 3}


def _clauses(steps: Sequence[Step], kind: str) -> list[Clause]:
    return [each for each in steps if isinstance(each, Clause) and each.kind == kind]


def _plain_damage(steps: Sequence[Step]) -> list[Clause]:
    return [each for each in _clauses(steps, "damage") if each.whom == "them" and not each.only_if]


def _lingering(steps: Sequence[Step]) -> list[Clause]:
    return [
        each for each in _clauses(steps, "effect") if "ongoing" in each.data and each.open_ended and not each.only_if
    ]


def _take(steps: list[Step], taken: Sequence[Step]) -> None:
    steps[:] = [each for each in steps if each not in taken]


@dataclass
class Builder:
    context: Context
    power: Power
    growth: Growth
    effects: Effects
    unread: list[str] = field(default_factory=list)
    scenery: list[str] = field(default_factory=list)
    _has_damage: bool = False

    def outcomes(self, steps: list[Step]) -> list[Data]:
        """Rolls come first, and reminders last."""
        made: list[Data | Clause] = []
        for step in [each for each in steps if isinstance(each, Branching)]:
            made += self._zone(step, made) if step.kind == "zone" else self._roll(step, steps)
        offered = [each for each in steps if isinstance(each, Clause) and is_offered(each)]
        sure = [each for each in steps if isinstance(each, Clause) and each not in offered]
        early = [self._instant(each) for each in _clauses(sure, "damage")]
        made = [*early, *made, *self._applied([each for each in sure if each.kind != "damage"])]
        made += offers(offered, self._applied)
        places = {getattr(each, "text", ""): place for place, each in enumerate(steps)}
        left = sorted((each for each in made if isinstance(each, Clause)), key=lambda each: places.get(each.text, 0))
        return [*(each for each in made if not isinstance(each, Clause)), *self._reminders(left)]

    def _applied(self, clauses: list[Clause]) -> list[Data | Clause]:
        """A clause that cannot be applied comes back as it is."""
        instant = [self._instant(each) for each in clauses if each.kind != "effect"]
        return [*instant, *self.effects.blocks(_clauses(clauses, "effect"))]

    def _instant(self, clause: Clause) -> Data | Clause:
        about = {"whom": clause.whom, "only_if": clause.only_if}
        amount = clause.data.get("amount")
        if clause.kind == "damage" and amount and not clause.described:
            # What a card says of higher levels is about its main damage.
            main = clause.whom == "them" and not self._has_damage
            self._has_damage |= main
            return {"kind": "damage", **about, **self._part(clause, main=main), "then": clause.data.get("then", [])}
        if clause.kind != "outcome":
            return clause
        if clause.data["kind"] == "heal" and self.power.healing and clause.whom != "me":
            amount = self.growth.printed(self.power.healing, 0, "heal")
        elif amount or clause.data["kind"] in self.growth.by_level:
            amount = self.growth.grown(amount or "0", clause.data["kind"])
        return clause.data | about | ({"amount": amount} if amount else {})

    def _part(self, clause: Clause, *, main: bool) -> Data:
        kinds = clause.data["damage_types"]
        amount = self.growth.grown(clause.data["amount"], *kinds, *(["damage"] if main else []))
        weapon = self.context.weapon
        if weapon and weapon.to_damage and WEAPON_DICE.search(clause.text) and not clause.data.get("added"):
            amount += f" + {weapon.to_damage}"
        return {"amount": amount, "damage_types": kinds}

    def _reminders(self, clauses: list[Clause]) -> list[Data]:
        by_need: list[tuple[list[Data], list[str]]] = []
        for clause in clauses:
            text = clause.text if clause.text.endswith((".", ":")) else f"{clause.text}."
            text = capital(text)
            if clause.data.get("scenery"):
                self.scenery.append(text)
                continue
            self.unread.append(text)
            if not clause.data.get("noted"):
                if not by_need or by_need[-1][0] != clause.only_if:
                    by_need.append((clause.only_if, []))
                by_need[-1][1].append(text)
        return [reminder(texts, needs) for needs, texts in by_need]

    def _roll(self, step: Branching, around: list[Step]) -> list[Data | Clause]:
        if step.kind == "rider":
            return self._rider(step)
        return [self._attack(step, around)] if step.kind == "attack" else self._save(step, around)

    def _printed_parts(self, *, persistent: bool) -> list[Data]:
        parts = []
        for place, part in enumerate(self.power.damage):
            keys = ["ongoing"] if part.persistent else [*part.damage_types, *([] if place else ["damage"])]
            if part.persistent == persistent:
                parts.append(
                    {"amount": self.growth.printed(part.dice, place, *keys), "damage_types": part.damage_types}
                )
        return parts

    def _damage(self, roll: Branching, branch: list[Step], around: list[Step]) -> list[Data]:
        """The roll's own, which it takes out of the passage."""
        told_first = self.context.system.prose.has_degrees and not _plain_damage(branch)
        source = around if told_first else branch
        is_main, self._has_damage = not self._has_damage, self._has_damage or bool(_plain_damage(source))
        clauses = _plain_damage(source)
        if roll.printed and (printed := self._printed_parts(persistent=False)):
            if [each.data["amount"] and each.data["amount"].replace(" ", "") for each in clauses[:1]] == [
                each.dice for each in self.power.damage
            ]:
                # The power's field has only the first part, as in “1d8+3 damage plus 1d6 fire damage”.
                more = takewhile(lambda each: each.data["amount"] and each.text.startswith("…"), clauses[1:])
                printed += [self._part(each, main=False) for each in more]
            _take(source, clauses[: len(printed)])
            before = [each for each in _plain_damage(around) if each.data["amount"] == self.power.damage[0].dice]
            if not clauses and before and roll.kind == "save":
                # The prose deals it whatever is rolled.
                return []
            # Other words for damage may be this same damage.
            for extra in clauses[len(printed) :] if clauses else _clauses([*around, *branch], "damage"):
                extra.kind = "unread"
            each_turn = [
                each.data["ongoing"]["amount"].replace(" ", "")
                for each in _clauses(branch, "effect")
                if "ongoing" in each.data
            ]
            return [] if not clauses and self.power.damage[0].dice in each_turn else printed
        usable = clauses if all(each.data["amount"] for each in clauses) else []
        _take(source, usable)
        return [self._part(each, main=is_main and not place) for place, each in enumerate(usable)]

    def _later(self, roll: Branching, *sources: list[Step]) -> list[Data]:
        """Persistent damage that is told along with the roll's own."""
        told = [each for source in sources for each in _lingering(source)]
        for source in sources:
            _take(source, told)
        if roll.printed and (printed := self._printed_parts(persistent=True)):
            return printed
        return [
            each.data["ongoing"] | {"amount": self.growth.grown(each.data["ongoing"]["amount"], "ongoing")}
            for each in told
        ]

    def _attack(self, roll: Branching, around: list[Step]) -> Data:
        hit, critical, miss = (roll.branch(each) for each in ("hit", "critical", "miss"))
        told = [each.data["amount"] for each in _plain_damage(hit)]
        damage = self._damage(roll, hit, around)
        for clause in _plain_damage(miss) if roll.printed and self.power.damage else ():
            # The power's own dice hold bonuses that its prose does not.
            amount = clause.data["amount"] or ""
            if told and amount == told[0]:
                clause.data = clause.data | {"amount": damage[0]["amount"]}
            elif re.search(r"\dd\d.*[a-z]{3}", amount):
                clause.kind = "unread"
        damage += [each | {"persistent": True} for each in self._later(roll, hit, around)]
        half = [each for each in _clauses(miss, "share") if each.data.get("now") == "half"]
        _take(miss, [each for each in _clauses(miss, "share") if damage or each.data.get("now") == "no"])
        _take(hit, _clauses(hit, "share"))
        _take(critical, [each for each in _clauses(critical, "share") if set(each.data.values()) == {"double"}])
        if roll.data.get("by_degree"):
            # A critical hit's line replaces the hit's, and the engine has already doubled the damage.
            _take(critical, _plain_damage(critical) if damage else [])
            for step in hit if critical else ():
                step.only_if = [*step.only_if, none_of(tagged("critical"))]
        data = {name: value for name, value in roll.data.items() if name != "by_degree"}
        data["extra_damage"] = self._extras(hit) if damage or not self.power.hit else []
        data |= {"damage": damage, "half_on_miss": bool(half) or (roll.printed and self.power.half_on_miss)}
        results = {"hit": self.outcomes(hit), "critical": self.outcomes(critical), "miss": self.outcomes(miss)}
        return {"kind": "attack", "only_if": roll.only_if, **data, **results}

    def _extras(self, hit: list[Step]) -> list[Data]:
        """It takes them out of the passage."""
        extras = [each for each in _clauses(hit, "extra") if not each.described and each.whom in ("them", "me")]
        _take(hit, extras)
        return [self._part(each, main=False) | {"only_if": each.only_if} for each in extras]

    def _rider(self, rider: Branching) -> list[Data | Clause]:
        if not (lasts := self.effects.lasts(replace(effect(), lasts=rider.lasts))):
            return [Clause("unread", text=rider.text)]
        hit = rider.branch("hit")
        for clause in _plain_damage(hit):
            clause.kind = "extra" if clause.data["amount"] else "unread"
        made: Data = {"kind": "rider", "only_if": rider.only_if, "damage": self._extras(hit)}
        made["then"] = self.outcomes(hit)
        if rider.data["once"]:
            # The effect ends only after the attack, which may hit several.
            made["prices"] = [{"kind": "once_per", "span": "turn"}]
            made["then"].append({"kind": "end_effect", "whom": "me"})
        return [{"kind": "effect", "whom": "me", "mechanics": [made], "until": lasts.until, "rounds": lasts.rounds}]

    def _save(self, roll: Branching, around: list[Step]) -> list[Data | Clause]:
        prose, failure = self.context.system.prose, roll.branch("failure")
        shares = {degree: _said_share(roll.branches.get(degree, [])) for degree in DEGREES}
        basic = roll.data.get("basic") or (prose.has_degrees and roll.data.get("half"))
        divides = basic or not prose.has_degrees or any(each.get("now", "no") != "no" for each in shares.values())
        if prose.has_degrees and not divides and (roll.printed and self.power.damage and not _plain_damage(around)):
            divides = not roll.data.get("by_degree")
        if not divides and not roll.data.get("by_degree"):
            for clause in _plain_damage(around):
                clause.kind = "unread"
        damage = self._damage(roll, failure if not roll.data.get("by_degree") else [], around) if divides else []
        if roll.data.get("by_degree") and not damage and "damage" in self.growth.steps:
            # Each degree has dice of its own, and the card does not say how each grows.
            for clause in (each for branch in roll.branches.values() for each in _plain_damage(branch)):
                clause.kind = "unread"
        later = self._later(roll, around) if prose.has_degrees and divides else []
        stated = [
            each.data["ongoing"]["damage_types"] for branch in roll.branches.values() for each in _lingering(branch)
        ]
        later = [each for each in later if each["damage_types"] not in stated]
        half = bool(basic or roll.data.get("half") or shares["success"].get("now") == "half")
        if "success" in roll.branches and not basic and shares["success"].get("now") == "no":
            half = False
        data: Data = {"kind": "save", "only_if": roll.only_if, "damage": damage, "half_on_success": half}
        data |= {"ability": roll.data["ability"], "dc": roll.data.get("dc")}
        usual = _BASIC | {"success": "half" if half else "no"}
        if prose.has_degrees and damage:
            told = {
                degree: each["now"]
                for degree, each in shares.items()
                if each.get("now", usual[degree]) != usual[degree]
            }
            data["shares"] = told
        if "critical_failure" in roll.branches and not roll.data.get("by_degree"):
            worse = roll.branch("critical_failure")
            replaced = {each.condition for each in _clauses(worse, "effect")} - {None}
            worse[:0] = [each for each in failure if not (isinstance(each, Clause) and each.condition in replaced)]
        drinking = [each for each in _clauses(around, "outcome") if damage and "damage" in each.data.get("amount", "")]
        _take(around, drinking)
        for degree in DEGREES:
            branch = list(
                roll.branches.get(degree, failure if degree == "critical_failure" and (later or drinking) else [])
            )
            times = _TIMES[shares[degree].get("later") or shares[degree].get("now") or usual[degree]]
            branch += [effect(open_ended=True, grown=True, ongoing=_times(each, times)) for each in later if times]
            _take(branch, [each for each in _clauses(branch, "share") if damage or later or "no" in each.data.values()])
            data[degree] = self.outcomes([*branch, *drinking])
        if roll.data.get("by_degree") and "critical_success" not in roll.branches:
            data["critical_success"] = data["success"]
        return [data]

    def _zone(self, zone: Branching, earlier: list[Data | Clause]) -> list[Data | Clause]:
        lasts = self.effects.lasts(replace(effect(), lasts=zone.lasts))
        then = self.outcomes(zone.branch("inside"))
        if zone.data.get("repeats"):
            then = [dict(each) for each in earlier if isinstance(each, dict) and each["kind"] == "save"]
        saves = [each for each in then if each["kind"] == "save"]
        for save in saves:
            save["dc"] = (
                save["dc"]
                or (self.power.save and self.power.save.dc)
                or (self.power.caster and self.power.caster.dc)
                or None
            )
        limit = {"first_in": "turn", "key": "zone"} if zone.data["once_a_turn"] else {}
        triggers = [
            {"kind": "trigger", "when": when, "only_if": zone.only_if, "then": then, **limit}
            for when in zone.data["events"]
        ]
        if zone.data.get("aura"):
            return list(triggers)
        # With no other roll, the zone's save is the card's own.
        now = saves if zone.data.get("leads") else []
        if not lasts or all(each["kind"] == "remind" for each in then):
            return [*now, Clause("unread", text=zone.text)]
        inside = "them" if any(map(zone.data.get, ("on_targets", "leads", "repeats"))) else "nobody"
        made = {"kind": "zone", "name": f"{self.power.name[:100]} (area)", "whom": inside, "mechanics": triggers}
        return [*now, made | {"until": lasts.until, "rounds": lasts.rounds}]


def _said_share(steps: Sequence[Step]) -> dict[str, str]:
    return {part: share for each in _clauses(steps, "share") for part, share in each.data.items()}


def _times(part: Data, times: int) -> Data:
    return part if times == 1 else part | {"amount": f"{times} * ({part['amount']})"}


def reminder(texts: Sequence[str], only_if: Sequence[Data] = ()) -> Data:
    text = " ".join(dict.fromkeys(texts))
    if len(text) > LONGEST_REMINDER:
        text = f"{text[:LONGEST_REMINDER].rpartition(' ')[0]} … (see the card)"
    return {"kind": "remind", "text": text, "only_if": list(only_if)}
