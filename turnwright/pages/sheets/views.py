"""Editing a sheet, its powers and its traits."""

from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path
from django.utils.http import urlencode

from campaign.access import member_required
from campaign.characters.library import library_of
from campaign.characters.sheets.forms import PowerForm, SheetForm, TraitForm
from campaign.characters.sheets.words import words_of
from campaign.models import Membership
from campaign.web.posting import posted, posted_number
from rules import Malformed, RulesError
from rules.mechanics.reader.wielding import weapons_for
from turnwright.pages.sheets.holder import SheetHolder
from turnwright.pages.sheets.parts import Part, position_of, with_part
from turnwright.pages.sheets.power_search import found_powers
from turnwright.pages.sheets.teaching import Teachable, is_saving, teach


def form_page(request: HttpRequest, member: Membership, title: str, back: str, **context: Any) -> HttpResponse:
    return render(request, "pages/sheets/form.html", {"member": member, "title": title, "back": back, **context})


def edit_sheet(request: HttpRequest, holder: SheetHolder) -> HttpResponse:
    sheet = holder.read(lock=request.method == "POST")
    form = SheetForm(posted(request), holder.member.campaign, sheet, is_character=holder.is_character)
    if form.is_valid():
        holder.save(form.instance, "")
        messages.success(request, f"Saved {form.instance.name}.")
        return redirect(holder.url())
    return form_page(request, holder.member, f"Edit {sheet.name}", holder.url(), form=form)


def edit_part(request: HttpRequest, holder: SheetHolder, part: Part) -> HttpResponse:
    sheet, system = holder.read(lock=request.method == "POST"), holder.member.campaign.system
    name = request.GET.get("name")
    position = None if name is None else position_of(sheet, part, name, request.GET.get("at", ""))
    if position is not None and "remove" in request.POST:
        holder.save(with_part(sheet, part, position, None), f"removed {name}")
        messages.success(request, f"Removed {name}.")
        return redirect(f"{holder.url()}#{part}")
    item = None if position is None else getattr(sheet, part)[position]
    form = (PowerForm if part == "powers" else TraitForm)(posted(request), system, item)
    if form.is_valid():
        try:
            changed = with_part(sheet, part, position, form.instance)
        except Malformed as error:
            form.add_error("name", error.message)
        else:
            holder.save(changed, f"{'changed' if item else 'added'} {form.instance.name}")
            messages.success(request, f"Saved {form.instance.name}.")
            place = len(getattr(sheet, part)) if position is None else position
            if "teach" in request.POST:
                lesson = holder.url("teach_power" if part == "powers" else "teach_trait")
                return redirect(f"{lesson}?{urlencode({'name': form.instance.name, 'at': str(place)})}")
            return redirect(request.path if "another" in request.POST else f"{holder.url()}#{part}-{place}")
    word = words_of(system)["power"] if part == "powers" else "trait"
    title = f"{sheet.name}: {name or f'new {word}'}"
    does = Teachable(holder.member.campaign, sheet, part, position, item).in_words() if item else None
    context = {"form": form, "removes": name, "repeats": not item, "teaches": True, "does": does}
    return form_page(request, holder.member, title, f"{holder.url()}#{part}", **context)


def add_from_library(request: HttpRequest, holder: SheetHolder) -> HttpResponse:
    sheet, campaign = holder.read(lock=request.method == "POST"), holder.member.campaign
    if request.method == "POST":
        power = get_object_or_404(library_of(campaign), pk=posted_number(request, "power")).read_power()
        if sheet.power(power.name):
            raise Malformed(f"{sheet.name} already has {power.name}.")
        holder.save(with_part(sheet, "powers", None, power), f"added {power.name}")
        weapons = " or ".join(dict.fromkeys(each.name for each in weapons_for(power, sheet)))
        advice = f"It takes its numbers from {weapons}" if weapons else f"Now fill in {sheet.name}’s own numbers for it"
        messages.success(request, f"Added {power.name}. {advice}.")
        return redirect(holder.url("power") + "?" + urlencode({"name": power.name}))
    context = {"member": holder.member, "taker": sheet.name, "back": holder.url(), **found_powers(request, campaign)}
    return render(request, "pages/library/list.html", context)


def _is_posted(request: HttpRequest) -> bool:
    return request.method == "POST"


def editing_urls(holder_class: type[SheetHolder], route: str) -> list[URLPattern]:
    """`route` captures `key`."""

    def page(
        view: Callable[..., HttpResponse], writes: Callable[[HttpRequest], bool] = _is_posted, **fixed: str
    ) -> Callable[..., Any]:
        @member_required
        def run(request: HttpRequest, member: Membership, key: str | int) -> HttpResponse:
            holder = holder_class(member, str(key))
            try:
                with transaction.atomic() if writes(request) else nullcontext():
                    return view(request, holder, **fixed)
            except RulesError as error:
                messages.error(request, error.message)
                return redirect(holder.url())

        return run

    return [
        path(f"{route}edit/", page(edit_sheet), name="edit"),
        path(f"{route}power/", page(edit_part, part="powers"), name="power"),
        path(f"{route}trait/", page(edit_part, part="traits"), name="trait"),
        path(f"{route}power/teach/", page(teach, is_saving, part="powers"), name="teach_power"),
        path(f"{route}trait/teach/", page(teach, is_saving, part="traits"), name="teach_trait"),
        path(f"{route}library/", page(add_from_library), name="library"),
    ]
