"""The sandbox's table, played by the real engine. Between requests it waits in the form, signed."""

from contextlib import suppress
from typing import Any

from django.core import signing
from django.http import QueryDict

import rules
from campaign.models import Membership
from campaign.play.bodies import storable
from combat.forms.commands import read_command
from rules import GM, Dice, Rulebook, RulesError, RuleSetting, Scene, Sheet
from rules.engine.catalogue import systems
from rules.engine.seating import sheet_keys
from rules.events import Event
from rules.mechanics.house_rule import OWN
from rules.state import FORMAT_VERSION
from rules.workshop.document import RuleDocument
from rules.workshop.interpreter import interpret
from turnwright.pages.workshop.sandbox.cast import CHARACTERS, moves

RULE_ID = f"{OWN}sandbox"
LINES_KEPT = 30


class Sandbox:
    def __init__(self, gm: Membership, token: str, document: RuleDocument | None) -> None:
        """While the draft has faults there is no document, and the last one that worked stands in."""
        self.gm, self.system = gm, systems()[gm.campaign.system]
        self._salt = f"workshop sandbox {gm.campaign_id} {FORMAT_VERSION}"
        kept: dict[str, Any] = {}
        with suppress(signing.BadSignature):
            kept = signing.loads(token, salt=self._salt)
        self.is_behind = document is None
        document = document or RuleDocument.model_validate(kept.get("rule", {"title": "Your rule"}))
        self.rule = interpret(RULE_ID, document, (self.system.id,))
        self.table = kept.get("table") or rules.new_table()
        self.sheets = {key: Sheet.model_validate(sheet) for key, sheet in kept.get("sheets", {}).items()}
        self.log: list[list[tuple[str, bool]]] = kept.get("log", [])
        """Each step's lines, the latest step first, and whether a line is the rule's doing."""
        self.refusal = ""

    @property
    def token(self) -> str:
        sheets = {key: self.sheets[key].model_dump(exclude_defaults=True) for key in sheet_keys(self.table)}
        kept = {"rule": self.rule.document.stored(), "table": self.table, "sheets": sheets, "log": self.log}
        return signing.dumps(kept, salt=self._salt, compress=True)

    @property
    def rulebook(self) -> Rulebook:
        return Rulebook(
            system=self.system,
            optional_rules=[self.rule],
            settings={RULE_ID: RuleSetting(applies_to="party")},
            characters=CHARACTERS,
            copied_sheets=self.sheets,
            edition=self.gm.campaign.edition,
            units="metres" if self.gm.campaign.units == "metres" else "feet",
        )

    def play(self, order: str, pressed: QueryDict) -> None:
        """`order` may name one of the cast's moves. `pressed` is what a button of the rule's own has sent."""
        if order == "start again":
            self.table, self.log = rules.new_table(), []
        try:
            if pressed:
                self._send([storable(read_command(pressed, self.gm))])
            elif order.startswith("move "):
                offered = moves(Scene(self.table, self.rulebook).picture(GM), self.rule.document, self.system)
                self._send(next((move.commands for move in offered if order == f"move {move.label}"), []))
        except RulesError as error:
            self.refusal = error.message

    def _send(self, commands: list[dict[str, Any]]) -> None:
        """All of them or none."""
        table, events, added = self.table, [], None
        for command in commands:
            aimed = {name: added for name in ("target", "creature") if command.get(name, "") is None}
            outcome = rules.apply(table, self.rulebook, command | aimed, Dice())
            table, added = outcome.table, outcome.result.get("id", added)
            self.sheets |= outcome.copied_sheets
            events += [event for event in outcome.events if event.type not in ("initiative", "joined", "left")]
        self.table, self.log = table, [[_line(event) for event in events], *self.log]
        while len(self.log) > 1 and sum(map(len, self.log)) > LINES_KEPT:
            self.log.pop()


def _line(event: Event) -> tuple[str, bool]:
    ours = [f"{line.text} to {n.label.lower()}" for n in event.numbers for line in n.lines if line.rule == RULE_ID]
    text = f"{event.text} ({', '.join(ours)})" if ours else event.text
    return GM.read(text), event.rule == RULE_ID or bool(ours)
