"""Clauses that last, as `effect` blocks."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.mechanics.reader.clauses import Clause, Context, Data, Lasts
from rules.mechanics.reader.requirements import none_of
from rules.mechanics.reader.scaling import Growth

LONGEST_NOTE = 300

_ENDS_WHEN_DAMAGED = {"kind": "trigger", "when": "damaged", "then": ["end_effect"]}
_LISTS = ("modifiers", "mechanics")
_AMOUNTS = ("resistances", "vulnerabilities")


@dataclass
class Effects:
    context: Context
    growth: Growth
    card_lasts: Lasts | None
    """The duration of the spell or the stance."""

    def lasts(self, clause: Clause) -> Lasts | None:
        """None if the card does not say, in which case the effect is left to the table."""
        lasts = clause.lasts
        if until := clause.data.get("until"):
            lasts = Lasts(until)
        elif lasts and clause.condition and lasts.with_condition == clause.condition:
            lasts = Lasts()
        elif lasts and lasts.with_the_card:
            power = self.growth.power
            unknown = (
                Lasts(note="Lasts as long as the spell.") if power.slot is not None and not power.duration else None
            )
            known = self.card_lasts or unknown
            lasts = known and replace(known, note=lasts.note or known.note, until_damaged=lasts.until_damaged)
        elif not lasts and not clause.doubtful:
            lasts = self._unstated(clause)
        if lasts and clause.data.get("save_ends"):
            lasts = replace(lasts, until="save_ends")
        if lasts and clause.data.get("until_damaged"):
            lasts = replace(lasts, until_damaged=True)
        if lasts and lasts.until and lasts.until.startswith("own"):
            lasts = replace(lasts, until=lasts.until.replace("own", "source" if clause.whom == "me" else "target"))
        return lasts and replace(lasts, words="")

    def _unstated(self, clause: Clause) -> Lasts | None:
        prose = self.context.system.prose
        if clause.open_ended:
            return Lasts()
        if self.card_lasts and (clause.whom == "me" or not prose.has_effect_lines):
            return self.card_lasts
        if clause.data.get("once"):
            return Lasts()
        harmful = clause.whom == "them" and (clause.condition or "ongoing" in clause.data)
        return Lasts() if clause.data.get("save_ends") or (prose.lasts_until_removed and harmful) else None

    def blocks(self, clauses: list[Clause]) -> Iterator[Data | Clause]:
        """What ends together is one effect. A clause that cannot be applied comes back as it is."""
        groups: list[tuple[Clause, Lasts, Data]] = []
        for clause in clauses:
            lasts = self.lasts(clause)
            if not lasts:
                yield clause
                continue
            home = next((data for first, its, data in groups if self._joins(clause, lasts, first, its, data)), None)
            if (
                home is None
                and lasts.with_condition
                and not any((each.whom, each.condition) == (clause.whom, lasts.with_condition) for each in clauses)
            ):
                yield clause
                continue
            if home is None:
                groups.append((clause, lasts, home := self._empty(clause, lasts)))
            self._add(home, clause)
            if clause.data.get("by_hand") or lasts.note:
                yield replace(clause, kind="unread", data={"noted": True}, text=lasts.note or clause.text)
        yield from (data for _, _, data in groups)

    def _joins(self, clause: Clause, lasts: Lasts, first: Clause, its: Lasts, data: Data) -> bool:
        if lasts.separately or clause.whom != first.whom or ("ongoing" in clause.data and "ongoing" in data):
            return False
        if clause.data.get("once") != first.data.get("once") or ("value" in clause.data and "value" in data):
            return False
        if lasts.with_condition:
            return (
                lasts.with_condition in (data.get("condition"), *data.get("also", ()))
                and (not clause.only_if or clause.only_if == first.only_if)
                and "value" not in data
            )
        if lasts != its or clause.only_if != first.only_if or clause.open_ended or first.open_ended:
            return lasts == its and lasts.until == "save_ends" and clause.only_if == first.only_if
        return lasts.until == "save_ends" or lasts.until_damaged or not (clause.condition and "condition" in data)

    def _empty(self, clause: Clause, lasts: Lasts) -> Data:
        data: Data = {"kind": "effect", "whom": clause.whom, "only_if": list(clause.only_if)}
        data["note"] = lasts.note[:LONGEST_NOTE]
        data |= {"until": lasts.until, "rounds": lasts.rounds and self.growth.grown(str(lasts.rounds), "rounds")}
        if lasts.with_condition:
            gone = [none_of({"kind": "condition", "condition": lasts.with_condition})]
            ends = {"kind": "trigger", "only_if": gone, "then": ["end_effect"]}
            data |= {"mechanics": [ends | {"when": when} for when in ("turn_starts", "turn_ends")]}
            data["note"] = f"While {lasts.with_condition}."
        if lasts.until_damaged:
            data["mechanics"] = [*data.get("mechanics", ()), _ENDS_WHEN_DAMAGED]
        if clause.open_ended and lasts == Lasts():
            data["independent"] = True
        if self.growth.changes_from:
            data["only_if"].append(none_of(self.growth.changes_from[0]))
        return data

    def _add(self, data: Data, clause: Clause) -> None:
        grown = self.growth.grown
        for name, value in clause.data.items():
            if name == "condition" and name in data:
                data["also"] = [*data.get("also", ()), value]
            elif name == "modifiers":
                data[name] = [*data.get(name, ()), *map(self._modifier, value)]
            elif name in _LISTS:
                data[name] = [*data.get(name, ()), *value]
            elif name in _AMOUNTS:
                data[name] = data.get(name, {}) | {kind: grown(str(each), "weakness") for kind, each in value.items()}
            elif name == "ongoing":
                data[name] = value | {
                    "amount": value["amount"] if clause.data.get("grown") else grown(value["amount"], "ongoing")
                }
            elif name == "note":
                data[name] = f"{data.get(name, '')} {value}".strip()[:LONGEST_NOTE]
            elif name in ("condition", "value", "once", "regeneration", "escape_dc"):
                data[name] = value
        for name, sequel in clause.sequels.items():
            data[name] = self._sequel(sequel)

    def _modifier(self, modifier: Data) -> Data:
        if not (amount := modifier.get("amount")):
            return modifier
        kind = "penalty" if "-" in amount else "bonus"
        return modifier | {"amount": self.growth.grown(amount, f"{kind}:{modifier['to']}", kind)}

    def _sequel(self, clauses: list[Clause]) -> Data:
        lasts = self.lasts(clauses[0]) or Lasts()
        data: Data = {"until": lasts.until, "rounds": lasts.rounds, "note": lasts.note}
        for clause in clauses:
            self._add(data, clause)
        return data
