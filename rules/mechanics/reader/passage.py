"""Sentences in order: which roll each belongs to, and which are left because they hang on one that was not read."""

import re
from dataclasses import replace
from typing import Literal

from rules.mechanics.reader import amendments, cues, lasting_riders, zones
from rules.mechanics.reader.amounts import TIME_WORDS, duration
from rules.mechanics.reader.clauses import Branching, Clause, Context, Lasts, unread
from rules.mechanics.reader.grammar import NOBODY_KNOWN, Sentence
from rules.mechanics.reader.requirements import requirement
from rules.mechanics.reader.roll_tree import UNSURE, RollTree
from rules.mechanics.reader.subjects import Subject, result_at
from rules.mechanics.reader.words import LONGEST_SENTENCE, plain_words, saves_by_name, sentences

FirstSave = Literal["now", "later", "in_an_option"]


class Passage(RollTree):
    def __init__(self, context: Context, attack: Branching | None = None, save: Branching | None = None) -> None:
        super().__init__(context, attack, save)
        self.zone: Branching | None = None
        self.previous: list[Clause] = []
        self._it: str | None = None
        self._last_left = ""
        self.own_duration: Lasts | None = None
        """Of a card that opens with one, as in “For 1 minute, the gnome grows.”"""
        self.first_save: FirstSave | None = None
        """Where the prose first speaks of a save."""
        self._awaits_its_failure = False
        self._after_unread = False
        """An unread sentence calls for a roll or names another time, so what follows may depend on it."""
        self._after_repeat = False
        """What follows may be about a repeated save."""
        self._under_an_if = False
        """What follows may be under an “if” that was not read."""
        self.is_closed = False
        """The rest of the card is a list of options, or about another creature, and none of it is read."""

    @property
    def is_open(self) -> bool:
        """Nothing unread stands over the next sentence."""
        return not (self._after_unread or self._after_repeat or self._under_an_if or self.is_closed)

    def read(self, text: str, moment: str | None = None, *, headed: bool = False) -> None:
        """One paragraph. With `headed` it is a line such as a power's Hit, whose first words can lack a subject."""
        self._after_unread, self._after_repeat, self._base, self._headed = False, False, self.steps, headed
        self.moment, self._under_an_if = moment or "always", False
        if self.save and not moment and self.context.match(r"an affected (?:target|creature)", text[:30].lower()):
            self.moment = "failure"
        for place, sentence in enumerate(sentences(text)):
            # A titled paragraph is one of several options or later rounds.
            self.is_closed |= not place and not headed and cues.TITLE.fullmatch(sentence) is not None
            self.is_closed |= not place and cues.LISTED.match(sentence) is not None
            self._sentence(sentence, opens=headed and not place)

    def note_repeated_save(self) -> None:
        """What follows in this paragraph may be about a later roll."""
        self._after_repeat = True

    def note_another_time(self) -> None:
        """What follows in this paragraph may belong to it."""
        self._after_unread = True

    def _sentence(self, original: str, *, opens: bool) -> None:
        context = self.context
        if not self.first_save and "sav" in original.lower():
            self.first_save = self._when_it_saves(original)
        if len(original) > LONGEST_SENTENCE or self.is_closed:
            self._leave_whole(original, original[:LONGEST_SENTENCE].lower())
            self._after_unread = True
            return
        text = plain_words(context.system, original)
        low = text.lower()
        if opens and (proviso := context.match(cues.PROVISO, low)):
            self.leave(text[: proviso.end() - 2], "always")
            text, low = text[proviso.end() :], low[proviso.end() :]
        elif low.startswith("otherwise, ") and self._last_left.endswith("the spell fails"):
            text, low = text[len("otherwise, ") :], low[len("otherwise, ") :]
        if self._after_repeat and context.match(r"while {condition}(?: in this way)?, |success: ", low):
            self._after_repeat = False
        if heading := context.match(cues.HEADING, low):
            self._after_unread |= self._after_repeat
            name, text, low = heading["name"], text[heading.end() :], low[heading.end() :]
            if name.endswith(("aftereffect", "failed save")):
                self._after_unread = not amendments.add_sequel(self, name, text)
                if self._after_unread:
                    self.leave(original)
                return
            awaited, self._awaits_its_failure = self._awaits_its_failure and name.endswith("failure"), False
            if not self._after_unread or awaited or name == "effect" or (name == "miss" and self.attack):
                self._under_an_if = self._after_repeat = False
                self.moment, self._after_unread, opens, self._headed = cues.HEADINGS.get(name, name), False, True, True
        if (secondary := context.match(cues.SECONDARY, low)) and self._secondary_attack(secondary):
            text, low, opens = text[secondary.end() :], low[secondary.end() :], True
        if again := context.search(cues.AND_SAVES_AGAIN, low):
            self._sentence(text[: again.start()], opens=opens)
            self._sentence(f"It {text[again.end() :]}.", opens=False)
            return
        if not low or amendments.amend(self, text, original):
            return
        if self._under_an_if and (self.save or self.attack) and result_at(context, low, 0):
            self._under_an_if = False
        if self.is_open and lasting_riders.read_rider(self, text, original):
            return
        if self.is_open and not self.save and not self.attack and context.whole(cues.WHY_IT_IS_PLAYED, low):
            self.leave(original)
        elif not self.is_open or (context.match(cues.OTHER_HEADING, low) and not context.match(cues.SAVE_LINE, low)):
            self._leave_whole(original, low)
            self._after_unread |= not self._under_an_if
        elif found := context.whole(cues.SAVE_LINE, low):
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

    def _when_it_saves(self, sentence: str) -> FirstSave | None:
        low = plain_words(self.context.system, sentence[:LONGEST_SENTENCE]).lower()
        if not (found := self.context.search(cues.A_SAVE, low)):
            return None
        if self.context.match(cues.A_LATER_SAVE, low, found.start()):
            return "later"
        return "in_an_option" if self.is_closed else "now"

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
        if (self._after_unread and not announced) or (self.moment != "hit" and not announced):
            return False
        hit = self.attack.branch("hit")
        hit[:] = [each for each in hit if each not in announced]
        versus = next(each for each in self.context.system.defenses if each.startswith(found["versus"]))
        self.attack = Branching("attack", {"bonus": int(found["bonus"]), "versus": versus})
        hit.append(self.attack)
        self.moment, self._after_unread, self._headed = "hit", False, True
        return True

    def _clauses(self, text: str, original: str, *, opens: bool) -> None:
        context = self.context
        in_zone = zones.opening(self, text)
        it = "them" if in_zone or (self.moment not in ("always", UNSURE) and self._it is None) else self._it
        needs_no_roll = self.names_its_targets and not self.attack and context.match(cues.BARE_DAMAGE, text.lower())
        subject = Subject("them", 0) if in_zone or (opens and (self.moment != "always" or needs_no_roll)) else None
        if (
            not subject
            and context.system.prose.has_effect_lines
            and context.match(r"(?:gain|become|regain|spend) ", text.lower())
        ):
            subject = Subject("me", 0)
        sentence = Sentence(context, in_zone.rest if in_zone else text, it, subject)
        clauses, outer = sentence.read(), self.moment
        spares_some = any(each.kind == "share" and each.only_if for each in clauses) or (
            sentence.is_conditional and context.search(cues.SPARES, text.lower())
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
                and not context.search(cues.RULES_WORDS, clause.text.lower())
                and self.moment == "always"
                and not self._headed
                and not clause.moment
            ):
                continue
            self._place(clause)
        self.previous = clauses
        left = " ".join(each.text for each in clauses if each.kind == "unread").lower()
        rolled = any(each.kind in ("attack", "save") for each in clauses)
        self._after_unread = context.search(cues.CALLS_FOR_A_ROLL, left.replace("can't make", "")) is not None
        self.is_closed = context.search(cues.OPENS_A_LIST, left) is not None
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
        if low.startswith("if ") and not context.search(cues.AN_ASIDE, low):
            self._under_an_if |= requirement(context, low[len("if ") :].partition(", ")[0]) != []
        if low.startswith(("for ", "until ")) and len(self.steps) == 0 and (opening := duration(context, low)):
            self.own_duration = opening[0]
        if self._headed or context.search(cues.RULES_WORDS, low):
            either_way = self.moment == "failure" and context.search(r"\bsucce|advantage on th\w+ save", low)
            self.leave(original, "always" if either_way else None)
        else:
            self.branch("always").append(replace(unread(original), data={"scenery": True}))
        if context.search(TIME_WORDS, low) and context.search(
            r"\b(?:lasts?|ends|expires?|wears? off|fades?|lose it|duration|effects?)\b", low
        ):
            for each in self.previous:
                each.doubtful = each.doubtful or not (each.lasts or each.open_ended)
        if context.search(r"\bending the|\brepeats? the save|\bsave at the end of each", low):
            for each in self.given:
                each.doubtful = each.doubtful or not (each.lasts or each.open_ended or each.data.get("save_ends"))
        self._after_unread = self._after_unread or context.search(cues.SETS_A_SCENE, low) is not None
        self.is_closed = self.is_closed or context.search(f"{cues.OPENS_A_LIST}|{cues.ABOUT_ANOTHER}", low) is not None
        if context.search(r"\ball(?:y|ies)\b", low) or (
            context.attacks and self._headed and context.match(cues.NAMES_A_BYSTANDER, low)
        ):
            self._it = NOBODY_KNOWN
        elif context.search(r"\b(?:the target|(?:a|one) (?:willing )?(?:creature|humanoid))\b", low):
            self._it = "them"
        elif not low.startswith("they "):
            self._it = None
