"""A card's rolls, and the clauses that stand under each of their results."""

from collections.abc import Iterator

from rules.mechanics.reader import cues
from rules.mechanics.reader.clauses import CHOSEN_LATER, Branching, Clause, Context, Step, unread

ATTACK_RESULTS = ("hit", "critical", "miss")
UNSURE = "unsure"
"""The moment after a sentence about a successful save: what comes next may follow either result."""


class RollTree:
    """`steps` is what happens whatever is rolled. The first roll is the power's own, if it prints one."""

    def __init__(self, context: Context, attack: Branching | None = None, save: Branching | None = None) -> None:
        self.context, self.attack, self.printed_save = context, attack, save
        self.steps: list[Step] = [attack] if attack else []
        self.save: Branching | None = None
        self.given: list[Clause] = []
        """The effects so far, which a later sentence can amend."""
        self.moment = "always"
        """The result that the next clause follows, unless it names its own."""
        self.names_its_targets = False
        self._base = self.steps
        self._headed = False

    def leave(self, text: str, moment: str | None = None) -> None:
        self.branch(moment or self.moment).append(unread(text))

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
        clause.optional &= self.attack is not None
        if not self._fits(clause, moment, has_rolled=has_rolled):
            clause.kind = "unread"
        self.branch(moment).append(clause)
        self.given += [clause] if clause.kind == "effect" else []
        self.moment = moment if moment not in ("critical", "critical_failure") or self._headed else self.moment

    def _fits(self, clause: Clause, moment: str, *, has_rolled: bool) -> bool:
        if clause.optional and clause.whom not in ("me", *CHOSEN_LATER):
            return False
        if moment in ATTACK_RESULTS:
            # After the target's own damage, a description is of someone else.
            is_first = clause.kind == "damage" and "damage" not in [each.kind for each in self.branch(moment)]
            return self.attack is not None and (is_first or not clause.described)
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
        if clause.described and not self.context.search(cues.CHOSEN, clause.text.lower()):
            return False
        return moment != UNSURE

    def lists(self) -> Iterator[list[Step]]:
        """Its own steps, and those under each result."""
        waiting = [self.steps]
        while waiting:
            yield (steps := waiting.pop(0))
            waiting += [branch for each in steps if isinstance(each, Branching) for branch in each.branches.values()]
