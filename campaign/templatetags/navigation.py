from dataclasses import dataclass

from django import template
from django.urls import reverse

register = template.Library()


@dataclass(frozen=True)
class Place:
    route: str
    label: str
    for_gm: bool = False
    main: bool = False
    """Shown outside the menu, where there is room."""


PLACES = [
    Place("books:home", "Campaign", main=True),
    Place("combat:table", "Table", main=True),
    Place("books:party", "Party", main=True),
    Place("characters:list", "Characters", main=True),
    Place("encounters:list", "Encounters", for_gm=True, main=True),
    Place("journal:list", "Journal", main=True),
    Place("house_rules:list", "House rules", main=True),
    Place("gm_admin:grid", "GM admin", for_gm=True),
    Place("workshop:list", "Workshop", for_gm=True),
    Place("simulations:new", "Play it out", for_gm=True),
    Place("bestiary:list", "Bestiary", for_gm=True),
    Place("library:list", "Power library", for_gm=True),
    Place("imports:page", "Import files"),
    Place("members:invite", "Invite players", for_gm=True),
    Place("members:list", "Members"),
    Place("members:settings", "Settings", for_gm=True),
]


@dataclass(frozen=True)
class Link:
    url: str
    label: str
    main: bool
    current: bool


@register.simple_tag(takes_context=True)
def campaign_links(context: template.Context) -> list[Link]:
    member, path = context["member"], context["request"].path
    places = [place for place in PLACES if member.is_gm or not place.for_gm]
    urls = {reverse(place.route, args=[member.campaign_id]): place for place in places}
    here = max((url for url in urls if path.startswith(url)), key=len, default=None)
    return [Link(url, place.label, place.main, url == here) for url, place in urls.items()]
