"""The pretend table, played by the real engine. Between requests it waits in the form, signed."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from django.core import signing
from django.http import QueryDict

import rules
from campaign.models import Membership
from campaign.play.bodies import storable
from combat.forms.commands import read_command
from rules import GM, Dice, Rulebook, RulesError, RuleSetting, Sheet
from rules.engine.catalogue import systems
from rules.engine.seating import sheet_keys
from rules.events import Event
from rules.game import Game
from rules.mechanics.house_rule import OWN
from rules.state import FORMAT_VERSION
from turnwright.pages.pretend_table.cast import DIALS, Cast, Trial
from turnwright.pages.pretend_table.moves import Move, Moves
from turnwright.pages.pretend_table.past import LatestCommand
from turnwright.pages.workshop.impact.consequences import credits, in_words

RULE_ID = f"{OWN}pretend"
LINES_KEPT = 30
_ADDS = {"add_creature": ("actor", "target", "creature"), "add_effect": ("effect",)}

Stored = dict[str, Any]


class PretendTable:
    def __init__(
        self, member: Membership, form: QueryDict, draft: Stored | None, trial_of: Callable[[Stored], Trial]
    ) -> None:
        """While the draft has faults it is None, and the last one that worked stands in, or else an empty one."""
        self.member, self.form, system = member, form, systems()[member.campaign.system]
        self._salt = f"pretend table {member.campaign_id} {FORMAT_VERSION}"
        kept: dict[str, Any] = {}
        with suppress(signing.BadSignature):
            kept = signing.loads(form.get("pretend", ""), salt=self._salt)
        self.is_behind = draft is None
        self._draft = kept.get("draft", {}) if draft is None else draft
        dials = {
            name: next((each for each in values if str(each) == form.get(f"pretend-{name}")), usual)
            for name, (values, usual) in DIALS.items()
        }
        trial = trial_of(self._draft)
        unticked = trial.ruled_out.union(form.getlist("pretend-offered")) - set(form.getlist("pretend-ticked"))
        self.cast = Cast(system, trial, dials, unticked)
        self.table = kept.get("table") or rules.new_table()
        self.sheets = {key: Sheet.model_validate(sheet) for key, sheet in kept.get("sheets", {}).items()}
        self.log: list[list[tuple[str, bool]]] = kept.get("log", [])
        """Each step's lines, the latest step first, and whether a line is the rule's doing."""
        self.past = LatestCommand(**kept["past"]) if kept.get("past") else None
        self.refusal = ""

    @property
    def token(self) -> str:
        sheets = {key: self.sheets[key].model_dump(exclude_defaults=True) for key in sheet_keys(self.table)}
        kept: Stored = {"draft": self._draft, "table": self.table, "sheets": sheets, "log": self.log}
        kept["past"] = self.past and asdict(self.past)
        return signing.dumps(kept, salt=self._salt, compress=True)

    @property
    def rulebook(self) -> Rulebook:
        rule, campaign = self.cast.trial.rule, self.member.campaign
        return Rulebook(
            system=self.cast.system,
            optional_rules=[rule] if rule else [],
            settings={RULE_ID: RuleSetting(applies_to=rule.suits)} if rule else {},
            characters=self.cast.characters,
            copied_sheets={key: self.cast.as_ticked(sheet) for key, sheet in self.sheets.items()},
            edition=campaign.edition,
            units="metres" if campaign.units == "metres" else "feet",
        )

    def moves(self) -> list[Move]:
        return list(Moves(Game(self.table, self.rulebook), self.cast).all())

    def play(self) -> None:
        """The form's order may name a move. `pressed` is what a button on the pretend phone has sent."""
        order, pressed = self.form.get("do", ""), QueryDict(self.form.get("pressed", ""))
        if order == "start again":
            self.table, self.log, self.past = rules.new_table(), [], None
        try:
            if pressed:
                self._send([storable(read_command(pressed, self.member))])
            elif order.startswith("move "):
                self._send(next((each.commands for each in self.moves() if order == f"move {each.name}"), []))
        except RulesError as error:
            self.refusal = GM.read(error.message)

    def _send(self, commands: list[dict[str, Any]]) -> None:
        """All of them or none."""
        table, past, events, added = self.table, self.past, [], dict[str, Any]()
        for command in commands:
            aimed = {name: value for name, value in added.items() if command.get(name, "") is None}
            outcome = rules.apply(table, self.rulebook, command | aimed, Dice(), past=past)
            table, past = outcome.table, LatestCommand(command | aimed, outcome.dice, table)
            added |= {name: outcome.result.get("id") for name in _ADDS.get(command["type"], ())}
            self.sheets |= outcome.copied_sheets
            if command is commands[-1] or command["type"] != "adjust":
                events += [event for event in outcome.events if event.type not in ("initiative", "joined", "left")]
        self.table, self.past, self.log = table, past, [[_line(event) for event in events], *self.log]
        while len(self.log) > 1 and sum(map(len, self.log)) > LINES_KEPT:
            self.log.pop()


def _line(event: Event) -> tuple[str, bool]:
    ours = [f"{line.text} to {n.label.lower()}" for n in event.numbers for line in n.lines if line.rule == RULE_ID]
    ours = ours or [in_words(changed, unit, [amount]).lower() for changed, unit, amount in credits(event, RULE_ID)]
    text = f"{event.text} ({', '.join(ours)})" if ours else event.text
    return GM.read(text), event.rule == RULE_ID or bool(ours)
