"""Teaching a power or a trait what it does, starting from what is read or known of it."""

from dataclasses import dataclass
from itertools import islice
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from pydantic import ValidationError

import rules
from campaign.models import Campaign
from campaign.web.old_pages import fingerprint
from rules import Power, Rulebook, RulesError, Sheet, Stale
from rules.block import Mechanic, Mechanics
from rules.engine.catalogue import systems
from rules.fields import Model
from rules.game import Game
from rules.mechanics.kinds.cards import hand
from rules.mechanics.sentences import sentence
from rules.mechanics.sources import Wanted, find
from rules.sheet import Trait
from rules.workshop.checking import Fault, faults_in
from turnwright.pages.pretend_table.cast import HERO, Trial
from turnwright.pages.pretend_table.drawing import draw_table
from turnwright.pages.pretend_table.fight import PretendTable
from turnwright.pages.sentence_editor.drafts import Node, draft_of
from turnwright.pages.sentence_editor.editing import Editing, resources_of
from turnwright.pages.sentence_editor.keys import keys_in
from turnwright.pages.sheets.holder import SheetHolder
from turnwright.pages.sheets.parts import Part, position_of, with_part

ORIGINS = {
    "taught": "This was taught by hand.",
    "name": "Turnwright knows this by its name.",
    "prose": "Turnwright read this from its text.",
    None: "Nothing was read from its text.",
}
CHANGED = "Someone else changed what this does after you opened it. Save again to replace their change."
GONE = "It is no longer on the sheet. Your draft is still here: put one of that name on the sheet, and save again."
_PRINTED = ("target", "trigger", "hit", "miss", "effect", "text")


class Lesson(Model):
    mechanics: Mechanics = []

    def stored(self) -> dict[str, Any]:
        return self.model_dump(mode="json")


@dataclass(frozen=True)
class Teachable:
    campaign: Campaign
    sheet: Sheet
    part: Part
    position: int | None
    thing: Power | Trait

    def sheet_with(self, mechanics: list[Mechanic]) -> Sheet:
        return with_part(self.sheet, self.part, self.position, self.thing.model_copy(update={"mechanics": mechanics}))

    def untaught(self) -> tuple[str, list[Mechanic]]:
        """What it does when nobody has taught it, and how that is known."""
        system, edition, name = systems()[self.campaign.system], self.campaign.edition, self.thing.name
        sheet = self.sheet_with([])
        origin, found = find(Wanted(system, edition, name, self.thing.model_copy(update={"mechanics": []}), sheet))
        if self.part == "powers" and not found:
            game = Game(rules.new_table(), Rulebook(system, characters={HERO: sheet}, edition=edition))
            cards = (each.card for each in hand(game, game.creatures[HERO]) if each.power.name == name)
            return ORIGINS[origin], [*islice(cards, 1)]
        return ORIGINS[origin], found

    def now(self) -> tuple[str, list[Mechanic]]:
        return (ORIGINS["taught"], self.thing.mechanics) if self.thing.mechanics else self.untaught()

    def in_words(self) -> dict[str, Any]:
        origin, mechanics = self.now()
        return {"origin": origin, "sentences": list(filter(None, map(sentence, mechanics)))}

    def trial(self, stored: dict[str, Any]) -> Trial:
        mechanics = Lesson.model_validate(stored).mechanics
        return Trial(mechanics, sheet=self.sheet_with(mechanics), name=self.thing.name)


def is_saving(request: HttpRequest) -> bool:
    """The editor also posts after each change, and must hold no lock then."""
    return request.POST.get("do") == "save"


def teach(request: HttpRequest, holder: SheetHolder, part: Part) -> HttpResponse:
    form, campaign = request.POST, holder.member.campaign
    teachable = _find(request, holder, part)
    thing, untaught = teachable.thing, Lesson(mechanics=teachable.untaught()[1])
    origin, mechanics = teachable.now()
    start = draft_of(Lesson(mechanics=mechanics))
    resources = resources_of(campaign, [teachable.sheet])
    if form.get("do") == "forget":
        editing = Editing(Lesson, draft_of(untaught), {}, campaign, resources)
        editing.changes.offer_to_put_back()
    else:
        editing = Editing(Lesson, start, form, campaign, resources)
    saves, trouble = is_saving(request), ""
    lesson, faults = _examine(editing.lasting_body(keys_in(Node(Lesson, start))) if saves else editing.body)
    saved = fingerprint(Lesson(mechanics=thing.mechanics).stored())
    opened, back = form.get("opened") or saved, f"{holder.url()}#{part}-{teachable.position}"
    if saves and lesson:
        try:
            _save(holder, teachable, [] if lesson == untaught else lesson.mechanics, is_stale=opened != saved)
        except RulesError as error:
            trouble, opened = error.message, saved
        else:
            messages.success(request, f"Saved what {thing.name} does.")
            return redirect(back)
    pretend = PretendTable(holder.member, form, lesson.stored() if lesson else None, teachable.trial)
    pretend.play()
    writer = editing.writer(faults, {})
    printed = ((name, getattr(thing, name, "")) for name in _PRINTED)
    context = {
        "member": holder.member,
        "thing": thing,
        "printed": [("" if name == "text" else name.capitalize(), text) for name, text in printed if text],
        "origin": origin,
        "differs": lesson != untaught,
        "group": writer.group(editing.draft, editing.draft.slots["mechanics"]),
        "opened": opened,
        "back": back,
        "pretend": draw_table(pretend),
        **editing.context(writer, trouble),
    }
    return render(request, "pages/sheets/teach.html", context, status=409 if trouble else 400 if saves else 200)


def _find(request: HttpRequest, holder: SheetHolder, part: Part) -> Teachable:
    """A draft outlives the removal of what it is about."""
    sheet, name = holder.read(lock=is_saving(request)), request.GET.get("name", "")
    try:
        position = position_of(sheet, part, name, request.GET.get("at", ""))
    except Stale:
        if "draft" not in request.POST or not name.strip():
            raise
        stand_in = (Power if part == "powers" else Trait)(name=name[:120])
        return Teachable(holder.member.campaign, sheet, part, None, stand_in)
    return Teachable(holder.member.campaign, sheet, part, position, getattr(sheet, part)[position])


def _examine(body: dict[str, Any]) -> tuple[Lesson | None, list[Fault]]:
    try:
        return Lesson.model_validate(body), []
    except ValidationError as error:
        return None, faults_in(error)


def _save(holder: SheetHolder, teachable: Teachable, mechanics: list[Mechanic], *, is_stale: bool) -> None:
    if teachable.position is None:
        raise Stale(GONE)
    if mechanics != teachable.thing.mechanics:
        if is_stale:
            raise Stale(CHANGED)
        holder.save(teachable.sheet_with(mechanics), f"changed what {teachable.thing.name} does")
