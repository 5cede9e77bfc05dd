"""Which portrait a creature has, and who may fetch it.

A foe has that of the bestiary entry whose name it goes by. So one that the GM has renamed gives nothing away.
"""

from collections.abc import Iterable, Mapping

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.cache import get_conditional_response
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from campaign.access import campaign_on_display, member_required
from campaign.characters.models import Portrait
from campaign.characters.portraits import portraits_in
from campaign.folding import fold
from campaign.models import Campaign, Membership
from campaign.play.reading import open_scene
from rules import ONLOOKER
from rules.core.numbering import once_in_view
from rules.view.picture import SeenCreature, TablePicture

Cast = frozenset[tuple[str, str]]
"""Each creature's id, with its name unless it is a character."""


def cast_of(picture: TablePicture) -> Cast:
    return frozenset((each.id, "" if each.is_character else _goes_by(each)) for each in picture.creatures.values())


def _goes_by(foe: SeenCreature) -> str:
    return once_in_view(foe.name) if foe.hidden else foe.name


def portrait_ids(campaign: Campaign, cast: Cast) -> dict[str, str]:
    """By creature, for those who have one. Of bestiary entries with one name, the newest portrait counts."""
    rows = list(
        portraits_in(campaign).order_by("created").values_list("pk", "character__creature_id", "entry__search_name")
    )
    by_id = {creature_id: pk for pk, creature_id, _ in rows if creature_id}
    by_name = {name: pk for pk, _, name in rows if name}
    found = {key: _of_namesake(name, by_name) if name else by_id.get(key) for key, name in cast}
    return {key: pk for key, pk in found.items() if pk}


def _of_namesake(name: str, by_name: Mapping[str, str]) -> str | None:
    stem, _, number = name.rpartition(" ")
    return by_name.get(fold(name)) or (by_name.get(fold(stem)) if number.isdecimal() else None)


def address_of(campaign: Campaign, portrait_id: str, *, on_display: bool = False) -> str:
    if not portrait_id:
        return ""
    if on_display:
        return reverse("display:portrait", args=[campaign.display_code, portrait_id])
    return reverse("portrait", args=[campaign.pk, portrait_id])


def addresses_of_characters(campaign: Campaign, creature_ids: Iterable[str]) -> dict[str, str]:
    """Empty for one who has no portrait."""
    cast = frozenset((each, "") for each in creature_ids)
    found = portrait_ids(campaign, cast)
    return {each: address_of(campaign, found.get(each, "")) for each, _ in cast}


@require_safe
@cache_control(private=True, no_cache=True)
@member_required
def to_member(request: HttpRequest, member: Membership, portrait_id: str) -> HttpResponse:
    portrait = get_object_or_404(portraits_in(member.campaign).defer("webp"), pk=portrait_id)
    if not (member.is_gm or portrait.character_id or _is_in_sight(member.campaign, portrait)):
        raise Http404
    return _serve(request, portrait)


@require_safe
@cache_control(private=True, no_cache=True)
def to_display(request: HttpRequest, key: str, portrait_id: str) -> HttpResponse:
    campaign = campaign_on_display(key)
    portrait = get_object_or_404(portraits_in(campaign).defer("webp"), pk=portrait_id)
    if not _is_in_sight(campaign, portrait):
        raise Http404
    return _serve(request, portrait)


def _is_in_sight(campaign: Campaign, portrait: Portrait) -> bool:
    return portrait.pk in portrait_ids(campaign, cast_of(open_scene(campaign).outline(ONLOOKER))).values()


def _serve(request: HttpRequest, portrait: Portrait) -> HttpResponse:
    # A portrait never changes, so a browser asks only whether it may still see it.
    etag = f'"{portrait.pk}"'
    unchanged = get_conditional_response(request, etag=etag)
    return unchanged or HttpResponse(bytes(portrait.webp), content_type="image/webp", headers={"ETag": etag})
