"""One request's visit to the editor. The server keeps nothing: the draft travels with the form, signed."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from functools import partial
from typing import Any

from django.core import signing
from pydantic import BaseModel

from campaign.models import Campaign
from rules import Rulebook, Sheet
from rules.engine.catalogue import systems
from rules.mechanics.kinds.counters import Counter
from rules.mechanics.sources import of_sheet
from rules.workshop.checking import Fault
from rules.workshop.document import RuleDocument
from turnwright.pages.sentence_editor.changes import Changes, counters_named, sort_rows
from turnwright.pages.sentence_editor.drafts import Node, Values, body_of
from turnwright.pages.sentence_editor.keys import give_lasting_keys
from turnwright.pages.sentence_editor.reading import read_boxes
from turnwright.pages.sentence_editor.vocabulary import Vocabulary
from turnwright.pages.sentence_editor.writer import Writer


def resources_of(campaign: Campaign, sheets: Iterable[Sheet]) -> dict[str, str]:
    """The game's own, and the counters that these sheets bring, by id."""
    system = systems()[campaign.system]
    carried = (each for sheet in sheets for *_, found in of_sheet(system, campaign.edition, sheet) for each in found)
    own = [resource for _, resource in Rulebook(system).resources if not resource.derived]
    brought = {each.key: each.label for each in carried if isinstance(each, Counter)}
    # Those that come in levels or sizes, such as slots, go last.
    return brought | {each.id: each.label for each in sorted(own, key=lambda each: each.id[-1].isdigit())}


class Editing:
    def __init__(
        self,
        model: type[BaseModel],
        start: Values,
        form: Mapping[str, Any],
        campaign: Campaign,
        resources: Mapping[str, str],
    ) -> None:
        """`model` has a field `mechanics`. `start` is the draft to begin with, where the form brings none."""
        self.form, self.order = form, str(form.get("do", ""))
        self._salt = f"sentence editor {model.__name__}"
        with suppress(signing.BadSignature):
            start = signing.loads(form.get("draft", ""), salt=self._salt)
        self.draft = Node(model, start)
        # A vocabulary remembers the draft's names, so each step that can change them is followed by a new one.
        vocabulary = partial(Vocabulary, systems()[campaign.system], resources, self.draft, model is RuleDocument)
        named_before = counters_named(self.draft)
        read_boxes(vocabulary(), form)
        self.changes = Changes(vocabulary(), form.get("menu", ""))
        self.changes.carry_out(self.order)
        self.changes.drop_stray_counter(named_before)
        self.vocabulary = vocabulary()

    @property
    def body(self) -> Values:
        return body_of(self.draft)

    def lasting_body(self, stored_keys: Collection[str]) -> Values:
        draft = replace(self.draft, values=deepcopy(self.draft.values))
        give_lasting_keys(draft, stored_keys, self.vocabulary.resources)
        sort_rows(draft)
        return body_of(draft)

    def writer(self, faults: Sequence[Fault], charts: Mapping[str, object]) -> Writer:
        return Writer(self.vocabulary, self.changes, faults, self.form, charts)

    def context(self, writer: Writer, trouble: str) -> dict[str, Any]:
        """For `sentence_editor/bench.html`, once the writer has drawn every part."""
        while writer.faults:
            writer.claim(writer.faults[0].path, "faults", "")
        return {
            "draft": self.draft.values,
            "token": signing.dumps(self.draft.values, salt=self._salt, compress=True),
            "menu": self.changes.menu,
            "numbers": self.vocabulary.suggestions(),
            "faults": writer.marked,
            "trouble": trouble,
            "focus": "faults" if self.order == "save" or trouble else self.changes.focus,
        }
