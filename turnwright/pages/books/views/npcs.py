"""The stat block of an NPC in the journal, edited on the same pages as any other sheet."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from campaign.access import gm_required
from campaign.characters.bestiary import bestiary_of, search_bestiary
from campaign.characters.library import library_of
from campaign.characters.sheets.stat_block import stat_block
from campaign.journal.models import Entry
from campaign.journal.services import set_stat_block
from campaign.models import Membership
from campaign.play.reading import table_of
from campaign.web.posting import posted_number
from rules import NotYours, Sheet
from rules.fields import one_line
from turnwright.pages.books.command_forms import CommandForm, Commands, books_page
from turnwright.pages.sheets.holder import SheetHolder

MAX_SUGGESTIONS = 12


class NpcHolder(SheetHolder):
    area = "books:npcs"

    def read(self, *, lock: bool = False) -> Sheet:
        if not self.member.is_gm:
            raise NotYours("Only the GM can open a stat block.")
        entries = Entry.objects.seen_by(self.member)
        self.entry = get_object_or_404(entries.select_for_update() if lock else entries, pk=self.key)
        return Sheet.model_validate(self.entry.sheet or {"name": self.entry.title, "max_hp": 10})

    def save(self, sheet: Sheet, change: str) -> None:
        set_stat_block(self.entry, sheet)


class JoinForm(CommandForm):
    side = forms.ChoiceField(
        label="Joins as",
        choices={"foe": "A foe", "ally": "An ally", "neutral": "Neutral"},
        initial="foe",
        widget=forms.RadioSelect,
    )
    hidden = forms.BooleanField(label="Hidden from the players", required=False)

    def __init__(self, request: HttpRequest, member: Membership, sheet: Sheet) -> None:
        super().__init__(request, member, "join")
        self.sheet, self.is_fighting = sheet, "encounter" in table_of(member.campaign).document
        self.button = "Join the fight" if self.is_fighting else "Start a fight"

    def commands(self) -> Commands:
        join = {"type": "add_creature", "sheet": self.sheet.model_dump(mode="json"), **self.cleaned_data}
        return [join] if self.is_fighting else [{"type": "start_encounter"}, join]


@gm_required
def detail(request: HttpRequest, member: Membership, key: str) -> HttpResponse:
    holder, campaign = NpcHolder(member, key), member.campaign
    sheet = holder.read()
    if not holder.entry.sheet:
        words = one_line(request.GET.get("q", ""))
        found = search_bestiary(campaign, words).defer("sheet")[:MAX_SUGGESTIONS]
        return books_page(request, member, "npc_blank", {"entry": holder.entry, "words": words, "found": found})
    context = {
        "entry": holder.entry,
        "stats": stat_block(sheet, campaign, is_character=False),
        "editing": holder.url(),
        "has_library": library_of(campaign).exists(),
        "join": (join := JoinForm(request, member, sheet)),
    }
    return books_page(request, member, "npc", context, join)


@require_POST
@gm_required
def copy_from_bestiary(request: HttpRequest, member: Membership, key: str) -> HttpResponse:
    holder = NpcHolder(member, key)
    holder.read()
    model = get_object_or_404(bestiary_of(member.campaign), pk=posted_number(request, "creature"))
    holder.save(model.read_sheet().model_copy(update={"name": holder.entry.title}), "")
    return redirect(holder.url())


@require_POST
@gm_required
def remove(request: HttpRequest, member: Membership, key: str) -> HttpResponse:
    entry = get_object_or_404(Entry.objects.seen_by(member), pk=key)
    set_stat_block(entry, None)
    messages.success(request, f"{entry.title} has no stat block now.")
    return redirect(entry)
