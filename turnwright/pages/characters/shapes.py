"""The beasts that a druid can turn into. They are copied from the bestiary, so later edits there change nothing."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaign.access import member_required
from campaign.characters.bestiary import search_bestiary
from campaign.characters.models import BestiaryEntry
from campaign.characters.open_content.packs import PACKS
from campaign.characters.searching import FilterForm, page_of
from campaign.characters.sheets.stat_block import shape_line
from campaign.models import Membership
from campaign.web.posting import posted_number
from rules import Sheet
from rules.sheet import MAX_SHAPES, Shape
from rules.systems.dnd5e.wild_shape import out_of_reach
from turnwright.pages.characters.views import CharacterHolder


def _beasts(member: Membership, **wanted: Any) -> QuerySet[BestiaryEntry]:
    """The GM's own creatures are secret, so a player picks among open content."""
    beasts = search_bestiary(member.campaign, **wanted).filter(creature_type__startswith="beast")
    return beasts if member.is_gm else beasts.filter(source__isnull=False)


def _shape_of(entry: BestiaryEntry) -> Shape:
    return Shape.model_validate(entry.read_sheet().model_dump(include=set(Shape.model_fields)))


def _without(sheet: Sheet, name: str) -> list[Shape]:
    return [each for each in sheet.shapes if each is not sheet.shape(name)]


@transaction.atomic
def _change(request: HttpRequest, holder: CharacterHolder) -> None:
    sheet = holder.read(lock=True)
    if dropped := sheet.shape(request.POST.get("remove", "")):
        shapes, change = _without(sheet, dropped.name), f"no longer turns into {dropped.name}"
    elif "remove" in request.POST:
        return
    else:
        beast = _shape_of(get_object_or_404(_beasts(holder.member), pk=posted_number(request, "beast")))
        shapes, change = [*_without(sheet, beast.name), beast], f"can turn into {beast.name}"
    if len(shapes) > MAX_SHAPES:
        messages.error(request, f"A sheet holds at most {MAX_SHAPES} beasts. Remove one first.")
        return
    holder.save(sheet.model_copy(update={"shapes": shapes}), change)
    messages.success(request, f"{sheet.name} {change}.")


@member_required
def choose_shapes(request: HttpRequest, member: Membership, key: str) -> HttpResponse:
    holder, campaign = CharacterHolder(member, key), member.campaign
    if request.method == "POST":
        _change(request, holder)
        return redirect(request.get_full_path())
    sheet, filters = holder.read(), FilterForm(request.GET, "CR", {})
    page = page_of(request, _beasts(member, **filters.wanted()).select_related("source"))
    books = {pack.slug: pack.book for pack in PACKS}
    found = ((entry.pk, _shape_of(entry), entry.source and books.get(entry.source.slug)) for entry in page)
    context = {
        "member": member,
        "sheet": sheet,
        "back": holder.url(),
        "chosen": [(each.name, shape_line(each, campaign)) for each in sheet.shapes],
        "filters": filters,
        "page": page,
        "rows": [
            (pk, each.name, shape_line(each, campaign), book, out_of_reach(sheet, each, campaign.edition))
            for pk, each, book in found
        ],
        "empty": not page and not _beasts(member).exists(),
    }
    return render(request, "pages/characters/shapes.html", context)
