from dataclasses import dataclass

from django import template
from django.urls import reverse

register = template.Library()

# Route, label, whether it is for the GM alone, and whether it has a place outside the menu.
PLACES = [
    ("books:home", "Campaign", False, True),
    ("combat:table", "Table", False, True),
    ("books:party", "Party", False, True),
    ("characters:list", "Characters", False, True),
    ("encounters:list", "Encounters", True, True),
    ("journal:list", "Journal", False, True),
    ("house_rules:list", "House rules", False, True),
    ("gm_admin:grid", "GM admin", True, False),
    ("workshop:list", "Workshop", True, False),
    ("bestiary:list", "Bestiary", True, False),
    ("library:list", "Power library", True, False),
    ("imports:page", "Import files", False, False),
    ("members:invite", "Invite players", True, False),
    ("members:list", "Members", False, False),
    ("members:settings", "Settings", True, False),
]


@dataclass(frozen=True)
class Link:
    url: str
    label: str
    main: bool
    current: bool


@register.simple_tag(takes_context=True)
def campaign_links(context: template.Context) -> list[Link]:
    member, links = context["member"], []
    for route, label, for_gm, main in PLACES:
        if member.is_gm or not for_gm:
            url = reverse(route, args=[member.campaign_id])
            links.append(Link(url, label, main, url == context["request"].path))
    return links
