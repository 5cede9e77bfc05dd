"""Sentences in order: which roll each belongs to, and which are left because they hang on one that was not read."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rules.mechanics.reader import amendments, zones
from rules.mechanics.reader.amounts import TIME_WORDS, duration
from rules.mechanics.reader.clauses import Branching, Clause, Context, Lasts, Step, unread
from rules.mechanics.reader.grammar import Sentence
from rules.mechanics.reader.requirements import requirement
from rules.mechanics.reader.subjects import Subject, result_at
from rules.mechanics.reader.words import LONGEST_SENTENCE, plain_words, saves_by_name, sentences

ATTACK_RESULTS = ("hit", "critical", "miss")
UNSURE = "unsure"
"""The moment after a sentence about a successful save: what comes next may follow either result."""
NOBODY_KNOWN = ""
"""Whom a pronoun means after a sentence about someone who may not be a target."""

_HEADING = (
    r"(?P<name>hit or miss|hit|miss|effect|aftereffect|(?:first )?failed save|failure or success|first failure|failure"
    r"|success)(?::|(?<=first failure)) ?"
)
_HEADINGS = {"hit or miss": "always", "effect": "always", "failure or success": "always", "first failure": "failure"}
_OTHER_HEADING = r"(?:[a-z0-9' -]{0,40}:|second failure|round \d|[●•])"
_PROVISO = r"(?:when |[a-z' -]{1,40} must )[^:]{3,140}: "
"""A monster's trigger or requirement, which the GM has judged by playing the card."""
_WHY_IT_IS_PLAYED = (
    r"trigger: .*|when the [a-z -]{2,40} (?:dies|(?:is reduced|drops) to 0 hit points), it (?:explodes|bursts)[a-z ]*"
    r"|each creature [a-z ]{3,80} is targeted once by the following effect"
)
_AN_ASIDE = r"advantage on th\w+ save|(?:spell|effect) (?:fails|ends)|\balready\b|by \d+ or more|to 0 hit points"
"""An “if” that makes an exception, and that the next sentence does not go on from."""
_SPARES = r", .*\b(?:isn't|is not|aren't) (?:{condition}|knocked prone)"
_LISTED = re.compile(r"\d{1,2}[.:]|[|●•]|- ")
_TITLE = re.compile(r"[A-Z][\w'/-]*(?: (?:[A-Z\d][\w'/-]*|of|the|and|or|to)){0,3}\.")
_SAVE_LINE = r"(?P<ability>{save}) save: dc ?(?P<dc>\d{1,2})(?:, .*)?"
_SECONDARY = r"secondary attack:? (?P<bonus>[+-]\d{1,2}) vs\.? (?P<versus>{defense})[;,:]? ?"
_CALLS_FOR_A_ROLL = (
    r"\b(?:makes?|attempts?|succeeds? (?:on|at)|repeats?|uses?) (?!(?:the|this|its) save (?:with|auto))"
    r"(?:\S+ ){0,5}?(?:saves?|attacks?|checks?|strikes?)\b|\bsave: dc|\bvs\b"
)
_SETS_A_SCENE = (
    r"^(?:in addition, |also, )?(?:when|whenever|each time|at the|as an?|once|after|before|during|the next time"
    rf"|on (?:each|your|its|subsequent|later))\b|{_CALLS_FOR_A_ROLL}"
    r"|\b(?:that|who) (?:enters?|hits?|attacks?|touch(?:es)?)\b|\b(?:starts?|begins?|ends?) (?:its|their) turn"
)
_OPENS_A_LIST = (
    r"\bfollowing\b|:$|\b(?:choose|pick|select) one\b(?! (?:creature|ally|enemy|target|willing|humanoid|object))"
)
_CHOSEN = (
    r"\byou touch|of your choice|you choose|within range|\bwilling|you can see|adjacent|within \d+|^you (?:and|or)"
    r"|in the (?:area|burst|blast)|^one (?:ally|creature) (?:gains|can|regains)"
)
"""How a card describes those that its player aims it at."""
_ABOUT_ANOTHER = r"\b(?:summons?|animates?|statistics|stat block)\b"
_RULES_WORDS = (
    r"\d(?![\d,]*[- ](?:foot|feet|miles?)\b)(?!\d)|\b"
    r"(?:{condition}|damage|saves?|(?:dis)?advantage|bonus|penalty|can't|can(?! see| hear)|may|must"
    r"|hit points|attacks?|checks?|push\w*|pull\w*|slides?|shifts?|teleports?|moves?|immune|resistance|speed|actions?"
    r"|reactions?|turn|ends|difficult terrain|obscure\w*|cursed?|dies?|strikes?|if|until"
    r"|surge|gains?|loses?|cover|effects?|unaffected|undead|diseases?|poisons?)\b"
)


class Passage:
    """`steps` is what happens whatever is rolled. The first roll is the power's own, if it prints one."""

    def __init__(self, context: Context, attack: Branching | None = None, save: Branching | None = None) -> None:
        self.context, self.attack, self.printed_save = context, attack, save
        self.steps: list[Step] = [attack] if attack else []
        self.save: Branching | None = None
        self.zone: Branching | None = None
        self.given: list[Clause] = []
        """The effects so far, which a later sentence can amend."""
        self.previous: list[Clause] = []
        self.moment = "always"
        self.names_its_targets = False
        self._base = self.steps
        self._it: str | None = None
        self._last_left = ""
        self.own_duration: Lasts | None = None
        """Of a card that opens with one, as in “For 1 minute, the gnome grows.”"""
        self.saves_only_in_a_list: bool | None = None
        """Whether the first word of a save is within one of several options."""
        self._awaits_its_failure = False
        self._gated = self._held = self._under_an_if = self.is_closed = self._headed = False

    @property
    def is_open(self) -> bool:
        """Nothing unread stands over the next sentence."""
        return not (self._gated or self._held or self._under_an_if or self.is_closed)

    def read(self, text: str, moment: str | None = None, *, headed: bool = False) -> None:
        """One paragraph. With `headed` it is a line such as a power's Hit, whose first words can lack a subject."""
        self._gated, self._held, self._base, self._headed = False, False, self.steps, headed
        self.moment, self._under_an_if = moment or "always", False
        if self.save and not moment and self.context.match(r"an affected (?:target|creature)", text[:30].lower()):
            self.moment = "failure"
        for place, sentence in enumerate(sentences(text)):
            # A titled paragraph is one of several options or later rounds.
            self.is_closed |= not place and not headed and _TITLE.fullmatch(sentence) is not None
            self.is_closed |= not place and _LISTED.match(sentence) is not None
            self._sentence(sentence, opens=headed and not place)

    def leave(self, text: str, moment: str | None = None) -> None:
        self.branch(moment or self.moment).append(unread(text))

    def hold(self) -> None:
        """What follows in this paragraph may be about a later roll."""
        self._held = True

    def branch(self, moment: str) -> list[Step]:
        if moment in ATTACK_RESULTS and self.attack:
            return self.attack.branch(moment)
        if moment not in (*ATTACK_RESULTS, "always", UNSURE) and (save := self.save or self.adopt_printed_save()):
            return save.branch(moment)
        return self._base

    def adopt_printed_save(self) -> Branching | None:
        """For prose that tells the results of a save without calling for it."""
        if save := self.printed_save:
            self.save, self.printed_save = save, None
            (self.attack.branch("hit") if self.attack else self.steps).append(save)
        return save

    def _sentence(self, original: str, *, opens: bool) -> None:
        context = self.context
        if self.saves_only_in_a_list is None and re.search(r"(?i)\bsav(?:e|ing)\b", original):
            self.saves_only_in_a_list = self.is_closed
        if len(original) > LONGEST_SENTENCE or self.is_closed:
            self._leave_whole(original, original[:LONGEST_SENTENCE].lower())
            self._gated = True
            return
        text = plain_words(context.system, original)
        low = text.lower()
        if opens and (proviso := context.match(_PROVISO, low)):
            self.leave(text[: proviso.end() - 2], "always")
            text, low = text[proviso.end() :], low[proviso.end() :]
        elif low.startswith("otherwise, ") and self._last_left.endswith("the spell fails"):
            text, low = text[len("otherwise, ") :], low[len("otherwise, ") :]
        if self._held and context.match(r"while {condition}(?: in this way)?, |success: ", low):
            self._held = False
        if heading := context.match(_HEADING, low):
            self._gated |= self._held
            name, text, low = heading["name"], text[heading.end() :], low[heading.end() :]
            if name.endswith(("aftereffect", "failed save")):
                self._gated = not amendments.add_sequel(self, name, text)
                self.leave(original) if self._gated else None
                return
            awaited, self._awaits_its_failure = self._awaits_its_failure and name.endswith("failure"), False
            if not self._gated or awaited or name == "effect" or (name == "miss" and self.attack):
                self._under_an_if = self._held = False
                self.moment, self._gated, opens, self._headed = _HEADINGS.get(name, name), False, True, True
        if (secondary := context.match(_SECONDARY, low)) and self._secondary_attack(secondary):
            text, low, opens = text[secondary.end() :], low[secondary.end() :], True
        if again := context.search(r",? and (?:it )?(?=repeats the save at)", low):
            self._sentence(text[: again.start()], opens=opens)
            self._sentence(f"It {text[again.end() :]}.", opens=False)
            return
        if not low or amendments.amend(self, text, original):
            return
        if self._under_an_if and (self.save or self.attack) and result_at(context, low, 0):
            self._under_an_if = False
        if self.is_open and not self.save and not self.attack and context.whole(_WHY_IT_IS_PLAYED, low):
            self.leave(original)
        elif not self.is_open or (context.match(_OTHER_HEADING, low) and not context.match(_SAVE_LINE, low)):
            self._leave_whole(original, low)
            self._gated |= not self._under_an_if
        elif found := context.whole(_SAVE_LINE, low):
            data = {"ability": saves_by_name(context.system)[found["ability"]], "dc": int(found["dc"])}
            self._declare(Clause("save", data, only_if=self.previous[0].only_if if self._is_announced() else []))
            self._awaits_its_failure = True
        elif (
            found := context.whole(
                r"if (.*), it (?:is subjected to the following effect|must make the following save)", low
            )
        ) and (needs := requirement(context, found[1])) is not None:
            self.previous = [Clause("save", only_if=needs, text="announced")]
        else:
            self._clauses(text, original, opens=opens)

    def _is_announced(self) -> bool:
        return bool(self.previous) and self.previous[0].text == "announced"

    def _secondary_attack(self, found: re.Match[str]) -> bool:
        """Only one against the same target, and that follows a hit, can be made without asking."""
        told = [each for each in self.attack.branch("hit") if isinstance(each, Clause)] if self.attack else []
        announced = [each for each in told if each.kind == "unread" and "secondary attack" in each.text.lower()]
        plainly = (
            r"(?:… )?(?:the [a-z -]+ |you )?makes? a secondary attack"
            r"(?: (?:on|against) (?:the (?:same )?target|it))?\.?"
        )
        if not self.attack or not all(self.context.whole(plainly, each.text.lower()) for each in announced):
            return False
        if (self._gated and not announced) or (self.moment != "hit" and not announced):
            return False
        hit = self.attack.branch("hit")
        hit[:] = [each for each in hit if each not in announced]
        versus = next(each for each in self.context.system.defenses if each.startswith(found["versus"]))
        self.attack = Branching("attack", {"bonus": int(found["bonus"]), "versus": versus})
        hit.append(self.attack)
        self.moment, self._gated, self._headed = "hit", False, True
        return True

    def _clauses(self, text: str, original: str, *, opens: bool) -> None:
        context = self.context
        in_zone = zones.opening(self, text)
        it = "them" if in_zone or (self.moment not in ("always", UNSURE) and self._it is None) else self._it
        subject = Subject("them", 0) if in_zone or (opens and self.moment != "always") else None
        if (
            not subject
            and context.system.prose.has_effect_lines
            and context.match(r"(?:gain|become|regain|spend) ", text.lower())
        ):
            subject = Subject("me", 0)
        sentence = Sentence(context, in_zone.rest if in_zone else text, it, subject)
        clauses, outer = sentence.read(), self.moment
        spares_some = any(each.kind == "share" and each.only_if for each in clauses) or (
            sentence.is_conditional and context.search(_SPARES, text.lower())
        )
        if spares_some or (not in_zone and any(self._is_anothers(each) for each in clauses)):
            self._leave_whole(original, text.lower())
            return
        if in_zone and clauses and (clauses[0].kind != "unread" or any(each.kind == "save" for each in clauses)):
            self._base, self.moment = in_zone.start(self, original), "always"
        elif all(each.kind == "unread" for each in clauses) and (
            in_zone or not any(each.moment or each.only_if for each in clauses)
        ):
            self._leave_whole(original, text.lower())
            return
        another = clauses and clauses[-1].described and self.attack and clauses[-1].kind != "damage"
        self._it = NOBODY_KNOWN if another else sentence.it
        for clause in clauses:
            if (
                clause.kind == "unread"
                and not context.search(_RULES_WORDS, clause.text.lower())
                and self.moment == "always"
                and not self._headed
                and not clause.moment
            ):
                continue
            self._place(clause)
        self.previous = clauses
        left = " ".join(each.text for each in clauses if each.kind == "unread").lower()
        rolled = any(each.kind in ("attack", "save") for each in clauses)
        self._gated = context.search(_CALLS_FOR_A_ROLL, left.replace("can't make", "")) is not None
        self.is_closed = context.search(_OPENS_A_LIST, left) is not None
        if self.moment in ("success", "critical_success") and not self._headed:
            self.moment = UNSURE
        if in_zone and not rolled:
            self._base, self.moment = self.steps, outer

    def _is_anothers(self, clause: Clause) -> bool:
        """A second save, or one by bystanders, is not that of the card's targets."""
        if clause.kind != "save":
            return False
        if self.save:
            return not self.context.system.prose.has_degrees or self.save.data["ability"] != clause.data["ability"]
        return clause.described and self.attack is not None

    def _leave_whole(self, original: str, low: str) -> None:
        context = self.context
        self._last_left = low
        self._awaits_its_failure &= "save: dc" not in low
        for each in self.previous if context.search(r"\b(?:regain|heal|surge value)", low) else ():
            # It may have been spent on something other than healing.
            each.kind = "unread" if each.data == {"kind": "surge"} else each.kind
        if low.startswith("if ") and not context.search(_AN_ASIDE, low):
            self._under_an_if |= requirement(context, low[len("if ") :].partition(", ")[0]) != []
        if low.startswith("for ") and len(self.steps) == 0 and (opening := duration(context, low)):
            self.own_duration = opening[0]
        if self._headed or context.search(_RULES_WORDS, low):
            either_way = self.moment == "failure" and context.search(r"\bsucce|advantage on th\w+ save", low)
            self.leave(original, "always" if either_way else None)
        else:
            self.branch("always").append(replace(unread(original), data={"scenery": True}))
        if context.search(TIME_WORDS, low) and context.search(
            r"\b(?:lasts?|ends|expires?|lose it|duration|effects?)\b", low
        ):
            for each in self.previous:
                each.doubtful = each.doubtful or not (each.lasts or each.open_ended)
        if context.search(r"\bending the|\brepeats? the save|\bsave at the end of each", low):
            for each in self.given:
                each.doubtful = each.doubtful or not (each.lasts or each.open_ended or each.data.get("save_ends"))
        self._gated = self._gated or context.search(_SETS_A_SCENE, low) is not None
        self.is_closed = self.is_closed or context.search(f"{_OPENS_A_LIST}|{_ABOUT_ANOTHER}", low) is not None
        if context.search(r"\ball(?:y|ies)\b", low):
            self._it = NOBODY_KNOWN
        elif context.search(r"\b(?:the target|(?:a|one) (?:willing )?(?:creature|humanoid))\b", low):
            self._it = "them"
        elif not low.startswith("they "):
            self._it = None

    def _declare(self, clause: Clause) -> None:
        """A roll that the prose calls for. The first of its kind is the one that the power prints."""
        if clause.kind == "attack":
            if not self.attack:
                self.attack = Branching("attack", clause.data, clause.only_if)
                self._base.append(self.attack)
            return
        if self.save and self.context.system.prose.has_degrees and self.save.data["ability"] == clause.data["ability"]:
            return
        printed, moment = self.printed_save, clause.moment or self.moment
        save = Branching("save", clause.data, clause.only_if)
        if printed and printed.data["ability"] == save.data["ability"]:
            save.printed, self.printed_save = printed.printed, None
            save.data |= printed.data
        self.branch(moment if moment in ATTACK_RESULTS else "always").append(save)
        self.save, self.moment, self._headed = save, UNSURE, False

    def _place(self, clause: Clause) -> None:
        has_rolled = self.save is not None or (self.attack is not None and self.moment != "always")
        if clause.kind in ("attack", "save"):
            self._declare(clause)
            return
        moment = clause.moment or self.moment
        if moment == "critical_success" and self.attack and not (self.save or self.printed_save):
            moment = "critical"
        if not self._fits(clause, moment, has_rolled=has_rolled):
            clause.kind = "unread"
        self.branch(moment).append(clause)
        self.given += [clause] if clause.kind == "effect" else []
        self.moment = moment if moment not in ("critical", "critical_failure") or self._headed else self.moment

    def _fits(self, clause: Clause, moment: str, *, has_rolled: bool) -> bool:
        if clause.optional and self.attack:
            return False
        if moment in ATTACK_RESULTS:
            return self.attack is not None and not (clause.described and clause.kind != "damage")
        if moment not in ("always", UNSURE):
            return (self.save or self.printed_save) is not None and not (clause.described and clause.kind != "damage")
        if clause.lasts and clause.lasts.with_condition:
            return True
        if (clause.kind == "damage" or "ongoing" in clause.data) and self.context.system.prose.has_degrees:
            return True
        if self.attack and self.context.system.prose.has_effect_lines and not self._headed:
            return False
        if clause.described and (self.attack or has_rolled or self.names_its_targets):
            return False
        if clause.described and not self.context.search(_CHOSEN, clause.text.lower()):
            return False
        return moment != UNSURE

    def lists(self) -> Iterator[list[Step]]:
        """Its own steps, and those under each result."""
        waiting = [self.steps]
        while waiting:
            yield (steps := waiting.pop(0))
            waiting += [branch for each in steps if isinstance(each, Branching) for branch in each.branches.values()]
