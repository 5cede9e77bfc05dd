"""One sentence as clauses. A clause counts only if every word of it is read, up to a comma, an “and” or the end."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from rules.core.words import capital
from rules.mechanics.reader.amounts import TIME_WORDS, duration, excess
from rules.mechanics.reader.clauses import Clause, Context, Data, Lasts, unread
from rules.mechanics.reader.cues import NAMES_A_BYSTANDER
from rules.mechanics.reader.predicates.patterns import PREDICATES, WITHOUT_A_SUBJECT, Said, matches, own_predicates
from rules.mechanics.reader.requirements import SIZE, no_larger_than, of_the_target, requirement
from rules.mechanics.reader.subjects import Subject, result_at, subjects_at
from rules.mechanics.reader.words import OPTIONAL, SCOPING, damage_types, saves_by_name

NOBODY_KNOWN = ""
"""Whom a pronoun means after words about someone who may not be a target."""

_JOINT = re.compile(r"$|[,;]? (?:and then|and|plus|but|then) |; |, (?!(?:or|if|unless|until|instead|except|provided) )")
_NEXT_JOINT = re.compile(r"\([^()]*\)|(?P<joint>[,;]? (?:and then|and|but|then) |[,;] )")
_FILLER = r"(?:in addition|additionally|then|also|finally|when you cast (?:the|this) spell),? "
_QUALIFIED = rf"\b(?:{SCOPING}|{OPTIONAL})\b|\bor\b(?! smaller| larger| fewer| less| more)"
_NAMED_SAVE = r"(?:an? |the )?(?:basic )?(?:dc ?(?P<dc>\d{1,2}) )?(?:basic )?(?P<ability>{save}) saves?"
_MUST_SAVE = (
    rf"(?:must (?:each )?(?:succeed (?:on|at)|make(?: on)?|attempt)|makes|to make) {_NAMED_SAVE}"
    r"(?: against (?:this |being |the )?[a-z]+(?: (?!or\b)[a-z]+)?)?(?P<otherwise>,? or (?:else )?)?"
)
_SAVE_ASIDE = (
    r",? (?:\(|with (?=an? )|depending on (?:its|their) |determined by the target's "
    rf"|depend on the target's ){_NAMED_SAVE}\)?"
)
_ATTACK = (
    r"(?:you (?:can )?)?(?:make|attempt)s? (?:an?|one) (?:(?P<reach>melee|ranged) )?spell attack(?: roll)?"
    r"(?P<each> for each [a-z]+)?(?: against {plain}{3,90})?"
)
_BARRED = r"(?:the target |the creature |it )?can't (?:(?!\b(?:if|unless|when|while)\b).)*"
_HOLDS = r"\b(?:can't|unable|is|be|has|gains?|takes?)\b(?! pushed| pulled| slid|.*\bdamage\b| of the type)"
_A_STATE = r"(?:can't|is|are|becomes?|grants?|has|have|gains?|treats?) (?!pushed|pulled|slid|knocked)"
_SCENERY = r" as (?:it|they|an?|the|[a-z]+ (?:begins?|starts?)) {plain}+$|, (?:including against|thanks to) [^,;]+"
_OTHERWISE = (
    r",? or (?P<amount>{amount})(?: (?P<types>{types} )?damage)?(?P<why> (?:if|when|while|against|with) [^,;]*?)"
    r"(?=$|, and |,? plus )"
)


@dataclass
class Sentence:
    """`text` is in plain words. What is known so far applies to the clauses that are still to come."""

    context: Context
    text: str
    it: str | None = None
    """Whom a pronoun means."""
    subject: Subject | None = None
    """Whose a clause is, if it names nobody."""
    clauses: list[Clause] = field(default_factory=list)
    stopped: bool = False
    """It met a condition that it could not read, and left the rest."""
    _moment: str | None = None
    _lasts: Lasts | None = None
    _only_if: list[Data] = field(default_factory=list)
    _since_subject: int = 0
    _since_moment: int = 0

    @property
    def is_conditional(self) -> bool:
        return bool(self._only_if)

    def read(self) -> list[Clause]:
        self._low = self.text.lower() if len(self.text.lower()) == len(self.text) else self.text
        if aside := self.context.search(_SAVE_ASIDE, self._low):
            if self.context.search(rf"\b(?:{SCOPING})\b", self._low[: aside.start()]):
                return self._stop(0)
            self.clauses.append(self._save(aside))
            self._since_subject = self._since_moment = 1
            self.text, self._low = (each[: aside.start()] + each[aside.end() :] for each in (self.text, self._low))
        at = 0
        while at < len(self._low) and not self.stopped:
            at = self._openings(at)
            at = self._roll(at) or self._clause(at) or self._skip(at)
        self._share_durations()
        for clause in (each for each in self.clauses if each.whom != "them"):
            clause.only_if = [of_the_target(each) for each in clause.only_if]
        return self.clauses

    def _openings(self, at: int) -> int:
        """A result, a duration or a requirement that comes before its clauses."""
        context, low = self.context, self._low
        while True:
            if filler := context.match(_FILLER, low, at):
                at = filler.end()
                continue
            if result := result_at(context, low, at):
                self._moment, end, self.it = *result, "them"
                self.subject, self._only_if = Subject("them", at), []
                self._since_moment = len(self.clauses)
            elif (comma := low.find(", ", at)) < 0:
                return at
            elif (lasting := duration(context, low[:comma], at)) and lasting[1] == comma:
                self._lasts, end = lasting
            elif low.startswith("if ", at) and (needs := requirement(context, low[at + 3 : comma])) is not None:
                self._only_if, end, self.it = [*self._only_if, *needs], comma, "them"
            elif near := context.match(r"while the target is within \d+ feet of you(?=,)", low, at):
                self._lasts, end, self.it = Lasts(with_the_card=True, note=f"Only {near[0]}."), near.end(), "them"
            else:
                return at
            at = end + len(low[end : end + 2]) - len(low[end : end + 2].lstrip(", "))

    def _save(self, found: re.Match[str]) -> Clause:
        data = {"ability": saves_by_name(self.context.system)[found["ability"]], "basic": "basic" in found[0]}
        return Clause(
            "save", data | {"dc": found["dc"] and int(found["dc"])}, moment=self._moment, only_if=self._only_if
        )

    def _roll(self, at: int) -> int | None:
        context, low = self.context, self._low
        if (found := context.match(_ATTACK, low, at)) and (joint := _JOINT.match(low, found.end())):
            self.clauses.append(Clause("attack", {"reach": found["reach"]}, only_if=self._only_if))
            return joint.end()
        if not (found := context.search(_MUST_SAVE, low[at:])):
            return None
        who, end = low[at : at + found.start()], at + found.end()
        subjects = [each for each in subjects_at(context, low, at, "them") if each.end == at + found.start()]
        flavour = not context.search(rf"\b(?:{SCOPING}|{OPTIONAL}|attacker|damage|{{condition}})\b(?<!^choose)", who)
        if (
            any(each.whom == "me" for each in subjects)
            or context.search(r"\bdamage\b", who)
            or not (subjects or flavour)
        ):
            return None
        if not subjects and context.search(r" and (?:{them} )?$", who):
            return None
        joint = _JOINT.match(low, end)
        if not (joint or found["otherwise"]):
            return None
        save = self._save(found)
        save.described = not any(not each.described for each in subjects) and bool(who) and who != "it "
        if size := context.search(SIZE, who):
            save.only_if = [*save.only_if, no_larger_than(size["size"])]
        self.clauses.append(save)
        self._moment, self._only_if, self.it = "failure" if found["otherwise"] else None, [], "them"
        self.subject, self._since_subject, self._since_moment = Subject("them", end), *[len(self.clauses)] * 2
        return joint.end() if joint and not found["otherwise"] else end

    def _candidates(self, at: int) -> Iterator[tuple[Subject | None, Said]]:
        context, low = self.context, self._low
        carried = [replace(self.subject, end=at)] if self.subject else []
        for said in matches(context, WITHOUT_A_SUBJECT, low, at):
            if self.it != NOBODY_KNOWN or not context.search(r"\b(?:its?|them|their)\b", low[at : said[1]]):
                yield None, said
        for subject in [*carried, *subjects_at(context, low, at, self.it)]:
            for said in matches(context, PREDICATES, low, subject.end):
                yield subject, said
            yield from ((subject, said) for said in own_predicates(context, low, subject.end))

    def _clause(self, at: int) -> int | None:
        for subject, (clauses, end) in self._candidates(at):
            if (ending := self._ending(clauses, end)) is None:
                continue
            end, after, moment, needs = ending
            if subject is None or subject.end > at:
                self._since_subject = len(self.clauses)
            if subject and subject.moment:
                self._moment = subject.moment
            for clause in clauses:
                clause.whom = subject.whom if subject else clause.whom
                clause.described = clause.described or bool(subject and subject.described)
                clause.moment, clause.only_if = clause.moment or self._moment, [*clause.only_if, *self._only_if]
                clause.only_if += subject.only_if if subject else ()
                clause.text = clause.text or self._words(at, end, subject)
                if subject and subject.linked and not clause.lasts and not self._lasts:
                    clause.lasts = Lasts(with_condition=subject.linked)
                if not clause.open_ended or (self._lasts and self._lasts.with_condition):
                    clause.lasts = clause.lasts or self._lasts
            for clause in clauses if needs and self.clauses and self._low.endswith(" plus ", 0, at) else ():
                clause.kind = "extra" if clause.kind == "damage" else clause.kind
            self._share_limit(clauses)
            self.clauses += clauses
            for clause in self.clauses[self._since_subject :] if needs else ():
                clause.only_if += needs if clause.kind != "damage" or clause in clauses else []
            for clause in self.clauses[self._since_moment :] if moment else ():
                clause.moment = moment
            self._since_moment = len(self.clauses) if moment else self._since_moment
            self.subject = subject or Subject(clauses[0].whom, at, clauses[0].described)
            self._note_pronoun()
            return after
        return None

    def _share_limit(self, clauses: list[Clause]) -> None:
        """In “+1 to attacks and +2 to damage against the target” both may be limited, which is the safer reading."""
        against = next((each.get("against") for clause in clauses for each in clause.data.get("modifiers", ())), None)
        for clause in self.clauses[self._since_subject :] if against else ():
            if "modifiers" in clause.data and clause.lasts in (None, self._lasts):
                for modifier in (each for each in clause.data["modifiers"] if each["to"] != "speed"):
                    modifier.setdefault("against", against)

    def _ending(self, clauses: list[Clause], end: int) -> tuple[int, int, str | None, list[Data]] | None:
        """Reads what may close a clause. Gives where it stops, where the next starts, its result and its “if”."""
        context, low = self.context, self._low
        moment, needs, kind = None, list[Data](), clauses[0].kind if clauses else None
        if kind == "damage" and (other := context.match(_OTHERWISE, low, end)):
            end = other.end()
            clauses += [] if "two hands" in other["why"] else [self._other_amount(clauses[0], other)]
        worse, end = self._worse(clauses, end)
        if lasting := duration(context, low, end + 1) if low[end : end + 1] == " " else None:
            for clause in clauses:
                clause.lasts = lasting[0]
            end = lasting[1]
        if not worse:
            worse, end = self._worse(clauses, end)
        for clause in worse:
            clauses.append(replace(clause, lasts=clauses[0].lasts))
        if scenery := context.match(_SCENERY, low, end):
            end = scenery.end()
        if low[end : end + 1] == " " and (result := result_at(context, low, end + 1)):
            moment, end = result
            if usual := context.match(r" \((?:or )?double damage on a critical hit\)", low, end):
                end = usual.end()
            if otherwise := context.match(r",? or (?=(?:takes? )?half)", low, end):
                return end, otherwise.end(), moment, needs
        elif proviso := context.match(r",? if ([^,;]+)$", low, end):
            if (read := requirement(context, proviso[1])) is None:
                return None
            needs, end = read, proviso.end()
        elif otherwise := context.match(r",? or (?=half as much damage on a success)", low, end):
            return end, otherwise.end(), self._moment, needs
        joint = _JOINT.match(low, end)
        return (end, joint.end(), moment, needs) if joint else None

    def _other_amount(self, usual: Clause, other: re.Match[str]) -> Clause:
        """Where it is the usual damage and more, as in “1d8+3, or 2d8+3 against a prone target”."""
        context, words = self.context, f"…{self.text[other.start() : other.end()].lstrip(',')}"
        why = re.sub(r"^ against an? (.*) target$", r"the target is \1", other["why"]).removeprefix(" if ")
        same_type = damage_types(context.system, other["types"]) in ([], usual.data["damage_types"])
        more, needs = excess(other["amount"], usual.data["amount"] or ""), requirement(context, why)
        if not (more and needs and same_type):
            return unread(words)
        return Clause("extra", {"amount": more, "damage_types": []}, only_if=needs, text=words)

    def _worse(self, clauses: list[Clause], end: int) -> tuple[list[Clause], int]:
        """As in “stupefied 1 (or stupefied 2 on a critical failure)”."""
        found = self.context.match(r" \((?:or )?({condition}) (\d) on a critical failure\)", self._low, end)
        if not found or not clauses or clauses[0].condition != found[1]:
            return [], end
        return [
            replace(clauses[0], data=clauses[0].data | {"value": int(found[2])}, moment="critical_failure")
        ], found.end()

    def _words(self, start: int, end: int, subject: Subject | None = None) -> str:
        return f"{'… ' if start and (not subject or subject.end == start) else ''}{self.text[start:end]}"

    def _skip(self, at: int) -> int:
        """Leaves one clause to the table, or all the rest if that may hang on it."""
        context, low = self.context, self._low
        named = next((each for each in subjects_at(context, low, at, self.it) if not each.described), None)
        starts_anew = (
            named is not None or not self.clauses or context.match(r"(?:an?|one|each|all|any|the|your?|its) ", low, at)
        )
        subject = named if starts_anew else self.subject
        joints = (each for each in _NEXT_JOINT.finditer(low, named.end - 1 if named else at) if each["joint"])
        # With no known subject, a bare “and” may be part of the subject, so only a comma or semicolon ends the clause.
        joint = next((each for each in joints if subject or each[0][0] in ",;"), None)
        end, after = joint.span() if joint else (len(low), len(low))
        clause, words = unread(self._words(at, end, named), (named and named.moment) or self._moment), low[at:end]
        opening = next((each.start() for each in re.finditer(r"\(|\b(?:until|for) ", words) if each.start()), None)
        lasting = duration(context, low[:end], at + opening) if opening else None
        if lasting and lasting[1] == end:
            clause.lasts, words = lasting[0], words[:opening]
        lasts = clause.lasts or self._lasts
        if (qualifier := context.search(_QUALIFIED, words)) and not (lasts and context.whole(_BARRED, words)):
            if not starts_anew and not context.whole(OPTIONAL, qualifier[0]):
                self._withdraw(only_modifiers=qualifier[0] == "against")
            self._stop(at)
            return len(low)
        if starts_anew:
            self._since_subject = len(self.clauses)
        clause.whom, clause.only_if = subject.whom if subject else "them", [*self._only_if]
        clause.doubtful = not clause.lasts and context.search(TIME_WORDS, words) is not None
        state = context.match(_A_STATE, low, named.end if named else at) if subject and not subject.described else None
        if state and lasts and (lasts.until or lasts.rounds or lasts.with_condition) and " again" not in words:
            # The engine cannot apply it, but can show it for as long as it lasts.
            told = self.text[at : at + len(words)].strip()
            clause.kind, clause.lasts = "effect", lasts
            clause.data = {"note": f"{capital(told[:200])}.", "by_hand": True}
        self.clauses.append(clause)
        self.subject = subject if subject and subject.end < end else None
        self._note_pronoun()
        if context.attacks and context.match(NAMES_A_BYSTANDER, words):
            self.it = NOBODY_KNOWN
        elif context.search(r"\bthe target\b", words) and not self.subject:
            self.it = "them"
        return after

    def _note_pronoun(self) -> None:
        whom = self.subject.whom if self.subject else None
        if whom == "them" or (whom == "me" and self.context.user):
            self.it = whom
        elif whom not in (None, "me"):
            self.it = NOBODY_KNOWN

    def _withdraw(self, *, only_modifiers: bool) -> None:
        """Leaves the clauses just before to the table too, since an unread proviso may also cover them."""
        for clause in self.clauses[self._since_subject :]:
            open_to_it = "modifiers" in clause.data if only_modifiers else clause.kind in ("effect", "outcome")
            if open_to_it and (not clause.lasts or clause.lasts is self._lasts):
                clause.kind = "unread"

    def _stop(self, at: int) -> list[Clause]:
        rest = unread(self._words(at, len(self.text)), self._moment)
        rest.only_if, rest.doubtful = [*self._only_if], self.context.search(TIME_WORDS, self._low[at:]) is not None
        self.clauses.append(rest)
        self.stopped = True
        return self.clauses

    def _share_durations(self) -> None:
        """In “slowed and weakened (save ends)” the duration is that of both."""
        following: Clause | None = None
        for clause in reversed(self.clauses):
            if clause.kind not in ("effect", "unread"):
                continue
            if clause.lasts or clause.doubtful:
                following = clause
            elif following and following.whom == clause.whom and following.moment == clause.moment:
                together = following.lasts is not None and re.search("both|all", following.lasts.words)
                if not clause.open_ended or (together and clause.condition != "prone"):
                    clause.lasts, clause.doubtful = following.lasts, following.doubtful
                    clause.text += f" … {clause.lasts.words}" if clause.lasts and re.search(_HOLDS, clause.text) else ""
