"""A campaign in memory, played in the game's words. Every step passes through JSON, as a stored table does."""

import json
from dataclasses import dataclass
from random import Random

import pytest

import rules
from rules.engine.past import Record


@dataclass
class Step:
    record: Record
    before: dict
    outcome: rules.Outcome


class Table:
    """`table[creature]` is the GM's view of that creature. `by=` sends a command as that character's player."""

    def __init__(self, system, seed=0, **campaign):
        self.system, self.campaign, self.random = system, campaign, Random(seed)
        self.document, self.steps = rules.new_table(), []
        self.characters, self.copied_sheets, self.settings = {}, {}, {}

    @property
    def rulebook(self):
        sheets = {"characters": self.characters, "copied_sheets": self.copied_sheets}
        return rules.rulebook_for(self.system, settings=self.settings, **sheets, **self.campaign)

    def character(self, name, cls="fighter", **sheet):
        character = f"pc{len(self.characters)}"
        self.characters[character] = rules.Sheet.model_validate({"name": name, "class": cls, "max_hp": 40, **sheet})
        return character

    def foe(self, name, hidden=False, **sheet):
        self.ensure_encounter()
        return self.do("add_creature", sheet={"name": name, "max_hp": 40, **sheet}, hidden=hidden)["id"]

    def rule(self, rule, applies_to="party", characters=None, **options):
        body = {"applies_to": applies_to, "options": options, "characters": characters or {}}
        self.settings[rule] = self.rulebook.optional_rule(rule).read_setting(body)

    def ensure_encounter(self):
        if "encounter" not in self.document:
            self.do("start_encounter")

    def begin(self, *order):
        self.ensure_encounter()
        for place, creature in enumerate(order):
            self.do("set_initiative", creature=creature, value=30 - 2 * place)
        self.next()

    def next(self, times=1):
        for _ in range(times):
            self.do("next_turn")

    def do(self, type, by=None, **fields):
        command, sender = json.loads(json.dumps({"type": type, **fields})), viewer(by)
        outcome = rules.apply(self.document, self.rulebook, command, rules.Dice(self.random), sender, self)
        record = Record(str(len(self.steps) + 1), command, sender, outcome.dice, outcome.events)
        self.steps.append(Step(record, self.document, outcome))
        self.document = self.stored(outcome.table)
        self.copied_sheets |= outcome.copied_sheets
        return outcome.result

    def stored(self, document):
        return json.loads(json.dumps(document, sort_keys=True))

    def answer(self, kind, **fields):
        (prompt,) = self.prompts(kind)
        return self.do("answer", prompt=prompt["id"], **fields)

    def refused(self, type, error=rules.Refusal, **fields):
        """Gives the message."""
        with pytest.raises(error) as raised:
            self.do(type, **fields)
        return raised.value.message

    def undo(self):
        self.document = self.steps.pop().before

    def picture(self, by=None):
        return rules.Scene(self.document, self.rulebook).picture(viewer(by))

    def view(self, by=None):
        return rules.public_table(self.picture(by), len(self.steps))

    def controls(self, creature, by=None):
        return rules.Scene(self.document, self.rulebook).controls(viewer(by), creature)

    def offer(self, creature, label, by=None):
        """The first button with that label in the creature's panels."""
        return next(o for panel in self.controls(creature, by).panels for o in panel.offers if o.label == label)

    def __getitem__(self, creature):
        return self.view()["creatures"][creature]

    @property
    def turn(self):
        encounter = self.view()["encounter"]
        return encounter["round"], encounter["turn"]

    @property
    def entry(self):
        return self.steps[-1].record.id

    def has(self, creature, resource):
        return self[creature]["resources"].get(resource)

    def prompts(self, kind):
        return [prompt for prompt in self.view()["prompts"] if prompt["kind"] == kind]

    def said(self, by=None):
        """The last command's log line."""
        return " ".join(event.text for event in viewer(by).reads(self.steps[-1].outcome.events))

    def ledger(self, character, resource):
        lines = (line for step in self._counting() for line in step.outcome.ledger)
        return [line for line in lines if (line.character, line.resource) == (character, resource)]

    def record(self, entry):
        return next((step.record for step in self._counting() if step.record.id == entry), None)

    def amendment(self, entry):
        records = (step.record for step in reversed(self.steps))
        return next(
            (each for each in records if each.command["type"] == "amend" and each.command["entry"] == entry), None
        )

    def latest(self):
        return self.steps[-1].record if self.steps else None

    def table_before_latest(self):
        step = self.steps[-1]
        while step.outcome.replaces:
            step = self.steps[int(step.outcome.replaces) - 1]
        return step.before

    def rewind(self):
        for step in reversed(self._counting()):
            first = step
            while first.outcome.replaces:
                first = self.steps[int(first.outcome.replaces) - 1]
            yield step.record, first.before

    def _counting(self):
        replaced = {step.outcome.replaces for step in self.steps}
        return [step for step in self.steps if step.record.id not in replaced]


def viewer(character):
    return rules.Viewer(characters=frozenset([character])) if character else rules.GM
