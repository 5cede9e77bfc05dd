"""How a card grows: by the slot that pays for it, by its rank, or by its user's level."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from rules.mechanics.reader.amounts import MOST_ROUNDS, SPAN, of_the_card, rounds_in
from rules.mechanics.reader.clauses import Clause, Context, Data
from rules.mechanics.reader.grammar import Sentence
from rules.mechanics.reader.subjects import Subject
from rules.mechanics.reader.words import LONGEST_SENTENCE, count, damage_types, pattern, plain_words, sentences, tidy
from rules.sheet import Power

HEADING = (
    r"(?:at higher levels|using a higher-level spell slot|cantrip upgrade)[.:]? ?"
    r"|heightened \((?:\+(?P<every>\d)|(?P<rank>\d{1,2})(?:st|nd|rd|th))\) ?"
    r"|(?:> |(?P<boost>higher levels: |boost ))?level (?P<level>\d{1,2})(?(boost):? |: ?)"
    r"|(?=(?:the|this) spell(?:'s damage increases by \S+| creates more than one \w+) when you reach)"
)

_SLOT = r"(?:when|if) you cast this spell using a spell slot of \w+ level or higher, "
_PER_SLOT = r" for (?:each|every)(?P<two> two)? (?:spell )?slot levels? above (?:the )?\d\w*"
_STEP = r"(?P<step>\d{1,2}d\d{1,2}(?: ?\+ ?\d{1,2})?|\d{1,2})"
_GROWS = (
    r"(?:both )?(?:the|this) (?:spell's |amount of |base )?"
    r"(?P<what>[a-z ]{0,40}?(?:damage|healing|hit points|weakness|resistance))"
    rf"(?: \(both initial and later\)| on a critical (?:failure|hit))?(?: increases?)? by {_STEP}"
    r"(?: (?P<type>{type})(?: and (?P<other>\d{1,2}d\d{1,2}) (?P<its>{type}))?)?"
)
_MORE_TEMPORARY = rf"you gain {_STEP} additional temporary hit points"
_MORE = r"(?:you can (?:target|affect)|you create|the spell creates) (?:one|1) (?:additional|more) (?P<noun>[a-z]+)"
_GROWING = {
    "persistent": "ongoing",
    "temporary": "temp_hp",
    "healing": "heal",
    "weakness": "weakness",
    "resistance": "weakness",
}
_SAID_AS = {
    "damage": r"damage|\dd[\dw]",
    "ongoing": "ongoing|persistent",
    "temp_hp": "temporary",
    "heal": "regain|heal",
}
_LONGER = rf"\b(?P<slot>[1-9])(?:st|nd|rd|th)?\b(?! (?:round|minute|hour|day))[^.]{{0,80}}?{SPAN}"
_PEOPLE = ("creature", "humanoid", "beast", "target", "willing")


@dataclass
class Growth:
    """Keys are `damage`, a damage type, `ongoing`, `heal`, `temp_hp`, `weakness`, `targets` or `attacks`."""

    context: Context
    power: Power
    steps: dict[str, tuple[str, int]] = field(default_factory=dict)
    """What is added, and for how many slot levels or ranks."""
    by_level: dict[str, dict[int, str]] = field(default_factory=dict)
    """What it becomes, from each of its user's levels."""
    by_rank: dict[str, dict[int, str]] = field(default_factory=dict)
    tiers: str | None = None
    """The dice that a cantrip gains at levels 5, 11 and 17."""
    gained: list[tuple[int, str]] = field(default_factory=list)
    """Sentences that are added from a rank on."""
    left: list[tuple[str, list[Data]]] = field(default_factory=list)
    changes_from: list[Data] = field(default_factory=list)
    """The ranks and levels whose unread words may change the effects."""

    @property
    def level(self) -> int:
        """The one that the power's own dice are for."""
        return max(self.power.level or 0, self.power.slot or 0)

    @property
    def base(self) -> int:
        """The one that its prose is written for."""
        return self.level if self.power.base_level is None else self.power.base_level

    @cached_property
    def _at_first(self) -> str:
        """What its Hit and Effect lines say before any later level."""
        lines = (re.split(r"Level \d", tidy(each))[0] for each in (self.power.hit, self.power.effect))
        return " ".join(plain_words(self.context.system, each[:LONGEST_SENTENCE]) for each in lines).lower()

    def _news(self, low: str) -> list[str]:
        """A later level's line often repeats the riders, word for word."""
        return [each for each in re.split(r",? and |, ", low) if each not in self._at_first]

    @property
    def _follows_level(self) -> bool:
        rises = not {"cantrip", "focus"}.isdisjoint(self.power.keywords)
        return rises and self.context.system.prose.levels_per_rank > 0

    @property
    def rank(self) -> str:
        per = self.context.system.prose.levels_per_rank
        return f"max({self.level}, (level + {per - 1}) / {per})" if self._follows_level else "slot"

    def from_rank(self, rank: int) -> Data:
        return {"kind": "number", "value": self.rank, "amount": rank}

    def table(self, first: str, later: dict[int, str]) -> str:
        """By rank or slot."""
        first = next((later[each] for each in sorted(later, reverse=True) if each <= self.level), first)
        per = self.context.system.prose.levels_per_rank if self._follows_level else 0
        rows = {(rank - 1) * per + 1 if per else rank: each for rank, each in later.items() if rank > self.level}
        return _table("level" if per else "slot", first, rows)

    def grown(self, amount: str, *keys: str, printed: bool = False) -> str:
        """With `printed`, the amount is from the power's fields, and so is right for its own level."""
        for key in keys:
            if key in self.by_level and not printed:
                return _table("level", amount, self.by_level[key])
            if key in self.by_rank:
                return self.table(amount, self.by_rank[key])
            if key in self.steps:
                step, every = self.steps[key]
                had = (self.level - self.base) // every if printed else 0
                above = "slots_above" if self.rank == "slot" else f"({self.rank} - {self.base})"
                times = above if every == 1 else f"{above} / {every}"
                times = f"({times} - {had})" if had else times
                return f"{amount} + {times}{'' if step == '1' else f' * ({step})' if '+' in step else f' * {step}'}"
        if self.tiers and "damage" in keys and amount.replace(" ", "").split("+")[0] == self.tiers:
            return f"{amount} + level[5: 1, 11: 2, 17: 3] * {self.tiers}"
        return amount

    def printed(self, dice: str, place: int, *keys: str) -> str:
        """One part of the power's own damage or healing."""
        power = self.power
        rows = {int(at): each[place] for at, each in power.scaling.items() if at.isdecimal() and place < len(each)}
        if not rows:
            amount = self.grown(dice, *keys, printed=True)
        elif self.level or self._follows_level:
            amount = self.table(dice, rows)
        else:
            amount = _table("level", dice, rows)
        return f"{amount} + {self.context.spell_modifier}" if power.adds_modifier and not place else amount

    def read(self, line: str, heading: re.Match[str]) -> None:
        context, rank = self.context, int(heading["rank"] or 0)
        for sentence in sentences(line[heading.end() :]):
            low = plain_words(context.system, sentence[:LONGEST_SENTENCE]).lower()
            if heading["level"]:
                known = self._at_level(int(heading["level"]), low)
            elif rank:
                known = all([self._at_rank(rank, part) for part in re.split(r", (?:and|but) ", low)])  # noqa: C419
            else:
                known = self._each_step(low, int(heading["every"] or 0))
            if not known:
                self._leave(f"{line[: heading.end()]}{sentence}", heading, low)

    def _leave(self, text: str, heading: re.Match[str], low: str) -> None:
        if heading["level"]:
            needs = [{"kind": "number", "value": "level", "amount": int(heading["level"])}]
        elif not self.level:
            needs = []
        else:
            needs = [self.from_rank(int(heading["rank"] or self.base + int(heading["every"] or 1)))]
        self.left.append((text, needs))
        rank = int(heading["rank"] or 0)
        if (
            rank
            and rank not in self.by_rank.get("rounds", {})
            and re.search(r"\+\d|round|minute|hour|instead|regenerat", low)
        ) or (heading["level"] and re.search("bonus to|penalty to|resist|regenerat", " ".join(self._news(low)))):
            self.changes_from += needs

    def _at_level(self, level: int, low: str) -> bool:
        context = self.context
        if found := context.whole(r"([+-]\d{1,2}) (?:\w+ )?(bonus|penalty)", low):
            self.by_level.setdefault(found[2], {})[level] = found[1]
            return True
        if found := context.whole(r"(?:the target regains )?(\d{1,2}d\d{1,2}) additional hit points", low):
            self.by_level.setdefault("surge", {})[level] = found[1]
            return True
        bare = "?" if "resist" in self._at_first else ""
        if found := context.whole(rf"(?:resist(?:ance)? ){bare}(\d{{1,2}})", low):
            self.by_level.setdefault("weakness", {})[level] = found[1]
            return True
        if not self.power.attack and context.whole(r"\d{1,2}d\d{1,2}", low) and "surge" in self._at_first:
            self.by_level.setdefault("surge", {})[level] = low
            return True
        if found := context.whole(r"increases? to (\d{1,2}d(?:w|\d{1,2}))(?: damage)?", low):
            # Only the dice change.
            added = context.match(r"\d{1,2}d\w{1,2}( \+ {amount}) (?:{types} )?damage", self._at_first)
            low = found[1] + (added[1] if added else "")
        low = re.sub(r"^increases? to ", "", low)
        low = re.sub(r"^increase (?:the )?damage to (.*?)(?: damage)?( \+ .*)?$", r"\1\2", low)
        low = re.sub(r" extra (?!damage from)", " ", low)
        low = f"{low} damage" if context.whole("{amount}", low) else low
        clauses = Sentence(context, low, "them", Subject("them", 0)).read()
        known = [self._grows(each, level) or not self._news(each.text.lstrip("… ")) for each in clauses]
        return bool(known) and all(known)

    def _grows(self, clause: Clause, level: int) -> bool:
        """Whether it is a new amount for something that the card already gives."""
        data = clause.data.get("ongoing", clause.data)
        key = "ongoing" if "ongoing" in clause.data else data.get("kind", clause.kind)
        if key == "damage" and self.power.damage and not data["amount"]:
            return True
        said = key in _SAID_AS and re.search(_SAID_AS[key], self._at_first or self.power.text.lower())
        if said and data["amount"]:
            self.by_level.setdefault(key, {}).setdefault(level, data["amount"])
        return bool(said and data["amount"])

    def _at_rank(self, rank: int, low: str) -> bool:
        context = self.context
        if found := context.whole(r"you can target up to ({count}) (?:willing )?creatures", low):
            key, value = "targets", str(count(found[1]))
        elif found := context.whole(r"the (?:\w+ )?(bonus|penalty)(?: to (\w+))? increases to ([+-]\d)", low):
            key, value = f"{found[1]}:{found[2]}" if found[2] else found[1], found[3]
        elif found := context.whole(
            rf"the (?:spell lasts|effects? lasts?|duration (?:is|increases to))(?: for)? {SPAN}", low
        ):
            key, value = "rounds", str(rounds_in(found))
        elif context.whole(r"you gain a \+\d \w+ bonus to [a-z ]+", low):
            self.gained.append((rank, low))
            return True
        else:
            return False
        self.by_rank.setdefault(key, {})[rank] = value
        return True

    def _each_step(self, low: str, every: int) -> bool:
        context = self.context
        if found := context.match(r".{0,20}damage increases by (\dd\d+) when you reach (?:5th level|levels? )", low):
            self.tiers = found[1]
            return True
        if context.search(r"two beams at (?:5th level|level 5), three beams at (?:11th level|level 11), and four", low):
            self.by_level["attacks"] = {5: "2", 11: "3", 17: "4"}
            return True
        if not every and context.search(r"\bslot\b", low) and context.search(r"duration|lasts?\b|concentration", low):
            spans = {int(each["slot"]): rounds_in(each) for each in pattern(context.system, _LONGER).finditer(low)}
            counted = {slot: str(each) for slot, each in spans.items() if each <= MOST_ROUNDS}
            self.by_rank.setdefault("rounds", {}).update(counted)
            if (usual := of_the_card(context, self.power.duration)) and usual.rounds:
                # The usual count of rounds would end it too soon.
                self.changes_from += [self.from_rank(slot) for slot in sorted(spans) if slot not in counted]
            return bool(spans) and len(counted) == len(spans) and "until" not in low
        if not every:
            if not (found := context.whole(rf"(?:{_SLOT})?(?P<rest>.*?){_PER_SLOT}", low)):
                return (
                    context.match(r"the \w+ must be within|you can direct the|make a separate attack", low) is not None
                )
            low, every = found["rest"], 2 if found["two"] else 1
        known = [self._step(part, every) for part in re.split(r"(?<!hit points),? and (?=the )", low)]
        return all(known) or bool(self.power.scaling and "damage" in low)

    def _step(self, low: str, every: int) -> bool:
        context = self.context
        if found := context.whole(_MORE_TEMPORARY, low):
            self.steps["temp_hp"] = found["step"], every
        elif found := context.match(_MORE, low):
            self.steps["targets" if found["noun"] in _PEOPLE else "attacks"] = "1", every
        elif found := context.whole(_GROWS, low):
            what = found["what"]
            keys = [key for word, key in _GROWING.items() if word in what]
            keys += ["damage"] if keys and re.search(r"\b(?:or|and) (?:the \w+ )?damage", what) else []
            for key in keys or damage_types(context.system, f"{what} {found['type'] or ''}") or ["damage"]:
                self.steps[key] = found["step"], every
            if found["other"]:
                self.steps[found["its"]] = found["other"], every
        return found is not None


def _table(name: str, first: str, rows: dict[int, str]) -> str:
    if not rows:
        return first
    steps = ", ".join(f"{at}: {each}" for at, each in sorted(rows.items()))
    return f"{name}[0: {first}, {steps}]"
