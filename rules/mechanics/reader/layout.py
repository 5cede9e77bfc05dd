"""A card's lines: which are read, and as following which result."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rules.mechanics.reader import scaling
from rules.mechanics.reader.amounts import SPAN, span_of
from rules.mechanics.reader.clauses import Branching, Clause, Context, Step, unread
from rules.mechanics.reader.grammar import Sentence
from rules.mechanics.reader.passage import Passage
from rules.mechanics.reader.scaling import Growth
from rules.mechanics.reader.subjects import Subject
from rules.mechanics.reader.words import LONGEST_SENTENCE, plain_words, saves_by_name, tidy
from rules.sheet import Power

_DEGREE = re.compile(r"((?:Critical )?(?:Success|Failure)):? (?=[A-Z\d])")
_AS_ATTACK = {"critical_success": "critical", "success": "hit", "failure": "miss", "critical_failure": "miss"}
_ATTACK_LINE = re.compile(
    r"(?:(?:Melee|Ranged)[\w ]{0,30}? Attack(?: Roll)?[:.] ?(?:[+-] ?\d|your ).{0,240}?)"
    r"(?:\bHit ?[:.] ?|(?:\bft\.|\bone (?:target|creature),) (?=\d+ (?:\(|\w+ damage)|The target))",
    re.IGNORECASE,
)
_LATER_LEVEL = re.compile(
    r"(?:(?<=\.) |; )(?=Level \d{1,2}:)|(Increase damage to [^.]{3,60}?) at (\d{1,2})(?:st|th) level\."
)
_RUN_IN_HEADING = re.compile(
    r"(?<=[.;)]) (?=(?:(?:Critical )?(?:Success|Failure)|Effect) [A-Z\d]|"
    r"(?:Stage|Maximum Duration|Onset|Saving Throw DC) \d)"
)
_OPENS_WITH_DAMAGE = r"(?:[+-]\d{1,2} vs\.? {defense}[;,:] )|(?={amount} (?:{types} )?damage)"
_RUN_IN_ATTACK = r"[:.] [+-]\d{1,2} vs\.? {defense}; "
_STAGE = re.compile(r"Stage (\d):? (.{1,300}?)(?: \(([^()]{1,40})\))?[.;]?")
_AFFLICTION = re.compile(
    r"(?:Saving Throw|Maximum Duration|Onset|Level \d+$|[A-Z][\w' ]{1,40} \((?:poison|disease|curse)\))"
)
_TOUCHED = (
    r"(?:^|(?<=\. ))(?:when|if) the [a-z -]+ (?:damages|hits) an? "
    r"(?P<living>living )?creature with (?:an?|its|their) [a-z ]+?, "
)
_STRUCK = r"^an? (?:creature|target) (?P<critical>critically )?(?:hit|damaged) by [a-z' -]+? (?=must|is |takes)"


def lines_of(text: str) -> list[str]:
    text = _LATER_LEVEL.sub(lambda found: f"\nLevel {found[2]}: {found[1]}." if found[1] else "\n", text)
    return [line for each in _RUN_IN_HEADING.sub("\n", text).splitlines() if (line := tidy(each))]


def new_passage(context: Context, power: Power) -> Passage:
    system, printed = context.system, power.save
    rolls = power.attack and (power.attack.versus in system.defenses or power.attack.versus in system.saves)
    attack, save = Branching("attack", printed=True) if rolls else None, None
    if printed and printed.ability in system.saves:
        data = {"ability": printed.ability, "dc": None, "half": printed.on_success == "half" and not attack}
        # Beside an attack, the power's damage is the attack's.
        save = Branching("save", data, printed=not attack)
    passage = Passage(context, attack, save)
    passage.names_its_targets = bool(power.target) and system.prose.has_effect_lines
    return passage


class Layout:
    def __init__(self, passage: Passage, growth: Growth) -> None:
        self.passage, self.growth, self.context = passage, growth, passage.context
        self._stages: dict[int, tuple[str, str]] = {}
        self._affliction: list[str] = []

    def read(self, power: Power, others: Sequence[Power] = ()) -> None:
        passage, first = self.passage, self.passage.attack
        lines = lines_of(power.text)
        for place, line in enumerate(lines_of(power.hit)):
            if place and passage.attack is first and line.startswith(("Hit:", "Miss:")) and "Attack:" in power.hit:
                # It belongs to a further attack that was not read.
                passage.leave(line, "hit")
            elif line.startswith("plus "):
                self._named_riders(line, others)
            else:
                self._line(line, "hit" if first else "failure" if power.save else None, headed=True)
        if not (first or power.save) and power.hit:
            passage.steps[:] = [unread(f"Hit: {tidy(power.hit)}")]
        for line in (each for each in lines if each.lower().startswith("secondary attack")):
            self._line(line, "hit" if not power.effect else None)
        passage.attack = first or passage.attack
        for line in lines_of(power.miss):
            self._line(line, "miss" if first else "success", headed=True)
        for line in lines_of(power.effect):
            if first and not power.hit and (found := self.context.search(_RUN_IN_ATTACK, line[:400].lower())):
                passage.leave(line[: found.start()], "always")
                self._line(line[found.end() :], "hit", headed=True)
            else:
                self._line(line, "always", headed=True)
        self.read_lines(
            [each for each in lines if not each.lower().startswith("secondary attack")], after_hit=bool(power.hit)
        )

    def read_lines(self, lines: list[str], moment: str | None = None, *, after_hit: bool = False) -> None:
        passage = self.passage
        self._note_stages(lines)
        for line in lines:
            if self._stages and (_STAGE.fullmatch(line) or _AFFLICTION.match(line)):
                continue
            if found := _ATTACK_LINE.search(line[:400]):
                moment = "hit" if passage.attack else None
                self._line(line[found.end() :], moment, headed=True) if moment else passage.leave(line)
            elif found := _DEGREE.match(line) if self.context.system.prose.has_degrees else None:
                self._degree(found[1].lower().replace(" ", "_"), line[found.end() :])
            elif (
                passage.attack
                and not after_hit
                and (found := self.context.match(_OPENS_WITH_DAMAGE, line[:200].lower()))
            ):
                self._line(line[found.end() :], "hit", headed=True)
            elif after_hit and line.startswith(("Hit:", "Miss:")):
                passage.leave(line, "always")
            else:
                self._line(line, moment)
        if self._stages and not (passage.save and passage.save.data.get("by_degree")):
            self._afflict(lines, moment)

    def _line(self, line: str, moment: str | None, *, headed: bool = False) -> None:
        context, low = self.context, line[:LONGEST_SENTENCE].lower()
        if context.system.prose.ignored_lines and context.match(context.system.prose.ignored_lines, low):
            return
        if heading := context.match(scaling.HEADING, low):
            self.growth.read(line, heading)
        else:
            upgrade = context.search(r"(?<=\. )the spell creates more than one", low)
            self.passage.read(
                re.sub(r"^Effect (?=[A-Z\d])", "", line[: upgrade.start()] if upgrade else line), moment, headed=headed
            )
            if upgrade:
                self._line(line[upgrade.start() :], moment)

    def _degree(self, degree: str, text: str) -> None:
        passage, context = self.passage, self.context
        roll = passage.save or passage.adopt_printed_save() or passage.attack
        if not roll or passage.is_closed:
            passage.leave(f"{degree.replace('_', ' ').capitalize()}: {text}", "always")
            return
        if roll.kind == "attack" and not roll.data.get("by_degree"):
            # Unread text that comes before the degrees is about all of them, and not only a hit.
            left = [each for each in roll.branch("hit") if isinstance(each, Clause) and each.kind == "unread"]
            roll.branches["hit"] = [each for each in roll.branch("hit") if each not in left]
            passage.steps += left
        roll.data["by_degree"] = True
        moment, low = _AS_ATTACK[degree] if roll.kind == "attack" else degree, text.lower()
        branch = roll.branch(moment)
        if degree == "critical_failure" and roll.kind == "attack":
            branch.append(unread(f"On a critical failure: {text}"))
        elif found := context.whole(
            r"(?:the|it)[a-z ]* is (?:afflicted with|exposed to) [a-z' ]+ at stage (\d)\.", low
        ):
            branch += self._stage(int(found[1])) or [unread(text)]
        elif found := context.whole(rf"(?:the|this) \w+ affects the (?:creature|target) for {SPAN}\.", low):
            branch += [replace(each, lasts=span_of(found)) for each in self._affected()] or [unread(text)]
        elif found := context.whole(
            rf"as (?:a )?failure, but (?:the (?:duration is|effects? lasts?)(?: for)?|for) {SPAN}\.", low
        ):
            timed = [each for each in roll.branch("failure") if isinstance(each, Clause)]
            branch += [
                replace(each, lasts=span_of(found) if each.lasts and each.lasts.rounds else each.lasts)
                for each in timed
            ]
            branch += [] if any(each.lasts and each.lasts.rounds for each in timed) else [unread(text)]
        elif found := context.match(
            r"as (?:a )?(failure|success)(?:, (?P<how>but|except|and|plus)(?: that)? |\.$)", low
        ):
            self._as_another(
                branch, roll.branch(_AS_ATTACK[found[1]] if roll.kind == "attack" else found[1]), found, text, moment
            )
        else:
            passage.read(text, moment, headed=True)

    def _affected(self) -> list[Clause]:
        """From “A creature affected by the light is dazzled”, for the degrees that only say how long."""
        context = self.context
        for step in self.passage.steps:
            if found := context.whole(r"a creature affected by [a-z ]+? (is {condition})\.", step.text.lower()):
                return Sentence(context, found[1], "them", Subject("them", 0)).read()
        return []

    def _as_another(self, branch: list[Step], other: list[Step], found: re.Match[str], text: str, moment: str) -> None:
        self.passage.read(text[found.end() :], moment, headed=True)
        own = [each for each in branch if isinstance(each, Clause)]
        if not other or (found["how"] in ("but", "except") and any(each.kind == "unread" for each in own)):
            branch[:] = [unread(text)]
            return
        replaced = {each.condition for each in own} - {None}
        branch[:0] = [each for each in other if not (isinstance(each, Clause) and each.condition in replaced)]

    def _note_stages(self, lines: list[str]) -> None:
        stages = (_STAGE.fullmatch(line) for line in lines)
        self._stages = {int(each[1]): (each[2], each[3] or "") for each in stages if each}
        self._affliction = [line for line in lines if _AFFLICTION.match(line)]

    def _stage(self, number: int) -> list[Step]:
        """Its conditions stay until the table moves the stage on, or for the affliction's maximum duration."""
        if number not in self._stages or any(line.startswith("Onset") for line in self._affliction):
            return []
        text, interval = self._stages[number]
        clauses = Sentence(self.context, plain_words(self.context.system, text), "them", Subject("them", 0)).read()
        limits = (self.context.match(f"maximum duration {SPAN}", each.lower()) for each in self._affliction)
        longest = next((span_of(each) for each in limits if each), None)
        for clause in clauses:
            clause.lasts, clause.open_ended = None if clause.open_ended else longest, True
            clause.data |= {"note": f"Stage {number}."} if clause.kind == "effect" else {}
        again = f"Stage {number} of the affliction{f': save again after {interval}' if interval else ''}."
        return [*clauses, unread(again)]

    def _afflict(self, lines: list[str], moment: str | None) -> None:
        passage, context = self.passage, self.context
        named = (context.match(r"saving throw dc (\d+) ({save})", line.lower()) for line in lines)
        if not passage.save and (found := next(filter(None, named), None)) and not passage.printed_save:
            passage.printed_save = Branching(
                "save", {"ability": saves_by_name(context.system)[found[2]], "dc": int(found[1])}
            )
        if save := passage.save or passage.adopt_printed_save():
            save.data["by_degree"] = True
            for degree, stage in (("failure", 1), ("critical_failure", min(2, max(self._stages)))):
                save.branch(degree).extend(
                    self._stage(stage) or [unread(f"Stage {stage} of the affliction, after its onset.")]
                )
        else:
            passage.leave("An affliction: see its stages.", moment)

    def _named_riders(self, line: str, others: Sequence[Power]) -> None:
        """A Strike that names another ability of its sheet, as in “plus Spider Venom”."""
        passage, context = self.passage, self.context
        for name in re.split(r",? (?:plus|and) ", line.removeprefix("plus ")):
            other = next((each for each in others if name.lower().endswith(each.name.lower())), None)
            is_an_action = other is not None and other.cost not in (None, "none")
            if not other or not other.text or is_an_action or passage.save or not passage.attack:
                passage.leave(f"Plus {name}{': play that card next' if is_an_action else ''}.", "hit")
                continue
            moment, lines = "hit", lines_of(other.text)
            for place, each in enumerate(lines):
                if found := context.search(_STRUCK, each.lower()):
                    moment, lines[place] = (
                        "critical" if found["critical"] else "hit",
                        f"The target {each[found.end() :]}",
                    )
                elif found := context.search(_TOUCHED, each.lower()):
                    living = "If the target is a living creature, " if found["living"] else ""
                    lines[place] = f"{each[: found.start()]}{living}{each[found.end() :]}"
            if other.save:
                data = {"ability": other.save.ability, "dc": other.save.dc}
                passage.printed_save = Branching("save", data)
            self.read_lines(lines, moment)
            passage.printed_save = None
