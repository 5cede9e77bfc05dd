from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaign.access import View, member_required
from campaign.characters.library import library_of, search_library
from campaign.models import Campaign, Membership
from campaign.play.reading import load_rulebook, table_of, viewer_for
from campaign.web.typed_fields import read_digits
from combat.drawing.offers import Drawer, as_json
from combat.panels.improvised_action import sources
from combat.panels.improvised_action.forms import LONGEST_PASTE, PowerForm, SearchForm
from combat.panels.improvised_action.pasting import read_pasted
from rules import Scene
from rules.engine.dispatch import require
from rules.game import Game
from rules.optional.improvised_action import rule
from rules.optional.improvised_action.drafts import DRAFTS
from rules.optional.improvised_action.history import HISTORY, repeat_warning
from rules.optional.improvised_action.panel import fire_offer
from rules.optional.improvised_action.stunt import work_out_stunt
from rules.state import Creature, Document

_MOST_RESULTS = 25
_SOURCES = {"paste": "Paste", "sheets": "Sheets", "library": "Library", "drafts": "Drafts"}


@dataclass(frozen=True)
class Seat:
    """One character's place at the table, as the person who asked may see it."""

    campaign: Campaign
    document: Document
    game: Game
    actor: Creature

    def page(self, request: HttpRequest, name: str, **context: Any) -> HttpResponse:
        shared = {"campaign": self.campaign, "actor": self.actor.id}
        return render(request, f"combat/panels/improvised_action/{name}.html", shared | context)


def seated(view: Callable[[HttpRequest, Seat], HttpResponse]) -> View:
    @member_required
    @wraps(view)
    def checked(request: HttpRequest, member: Membership) -> HttpResponse:
        document = table_of(member.campaign).document
        game = Game(document, load_rulebook(member.campaign, document), viewer_for(member))
        actor = game.controlled(request.GET.get("actor", ""))
        require(game, rule, actor)
        return view(request, Seat(member.campaign, document, game, actor))

    return checked


def _sheet_powers(game: Game) -> dict[str, dict[str, Any]]:
    return {
        f"{owner.id} {power.name}": {"owner": owner.name, **sources.from_sheet(owner, power)}
        for owner in game.characters
        for power in owner.sheet.powers
        if game.sender.sees(owner) and sources.is_encounter_attack(power)
    }


@seated
def builder(request: HttpRequest, seat: Seat) -> HttpResponse:
    on_sheets = [{"key": key, **fields} for key, fields in _sheet_powers(seat.game).items()]
    search = SearchForm(seat.campaign) if library_of(seat.campaign).exists() else None
    return seat.page(
        request, "builder", sources=_SOURCES, on_sheets=on_sheets, search=search, longest_paste=str(LONGEST_PASTE)
    )


@seated
def library(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = SearchForm(seat.campaign, request.GET)
    rows = search_library(seat.campaign, usage="encounter", **form.cleaned_data) if form.is_valid() else ()
    found = sources.ranked(seat.game, seat.actor, rows)
    return seat.page(request, "library", form=form, found=found[:_MOST_RESULTS], more=len(found[_MOST_RESULTS:]))


@seated
def drafts(request: HttpRequest, seat: Seat) -> HttpResponse:
    return seat.page(request, "drafts", drafts=DRAFTS.read(seat.actor).powers, uses=HISTORY.read(seat.actor).uses[::-1])


@require_POST
@seated
def pick(request: HttpRequest, seat: Seat) -> HttpResponse:
    if len(request.POST.get("pasted", "")) > 2 * LONGEST_PASTE:
        return seat.page(request, "workbench", problem="That is too long for one power. Paste one at a time.")
    if (fields := _picked(request, seat)) is None:
        return seat.page(request, "workbench", problem="That power is no longer there. Choose another.")
    return seat.page(request, "workbench", **_card(seat, PowerForm.holding(fields)))


@require_POST
@seated
def card(request: HttpRequest, seat: Seat) -> HttpResponse:
    return seat.page(request, "card", **_card(seat, PowerForm(request.POST, auto_id=False)))


def _picked(request: HttpRequest, seat: Seat) -> dict[str, Any] | None:
    asked = request.POST
    if "sheet" in asked:
        return _sheet_powers(seat.game).get(asked.get("sheet", ""))
    if "draft" in asked:
        kept = DRAFTS.read(seat.actor).powers
        return next((power.model_dump(by_alias=False) for power in kept if power.name == asked["draft"]), None)
    if "library" in asked:
        row = library_of(seat.campaign).filter(pk=read_digits(asked.get("library", "")) or 0).first()
        return sources.from_library(row, seat.actor) if row else None
    return read_pasted(asked.get("pasted", ""))


def _card(seat: Seat, form: PowerForm) -> dict[str, Any]:
    if not seat.game.sender.is_gm:
        del form.fields["weapon_die"]
    if not (power := form.template()):
        return {"form": form}
    game, actor, viewer = seat.game, seat.actor, seat.game.sender
    stunt = work_out_stunt(game, actor, power, form.cleaned_data.get("weapon_die"))
    offer = fire_offer(game, stunt, "Improvise")
    bonus = next(map(viewer.read_number, offer.numbers), None)
    offer = replace(offer, numbers=[], refusal=offer.refusal and viewer.read(offer.refusal))
    drawer = Drawer(Scene(seat.document, game.rulebook), viewer, actor.id)
    is_draft = any(each.name.casefold() == power.name.casefold() for each in DRAFTS.read(actor).powers)
    return {
        "form": form,
        "stunt": stunt,
        "bonus": bonus,
        # With no defense to go by, a player can still weigh the roll against any that they guess.
        "chances": bonus and not offer.odds and _chances_by_defense(bonus.total),
        "warning": viewer.read(repeat_warning(game, actor, power) or ""),
        "button": drawer.buttons([offer], "stunt builder")[0],
        "keep": as_json({"type": "keep_draft", "actor": actor.id, "power": offer.command["power"]}),
        "discard": is_draft and as_json({"type": "discard_draft", "actor": actor.id, "name": power.name}),
    }


def _chances_by_defense(bonus: int) -> list[tuple[int, int]]:
    return [(bonus + needed, 5 * (21 - needed)) for needed in (5, 8, 11, 14, 17, 20)]
