from dataclasses import dataclass
from zoneinfo import ZoneInfo

from django.core.paginator import Paginator
from django.db.models import Max
from django.http import HttpRequest, HttpResponse

from campaign.access import member_required
from campaign.models import Membership
from campaign.play.ledger import lines_for, read_lines
from campaign.play.models import GameSession, LedgerLines
from campaign.play.reading import load_rulebook, viewer_for
from campaign.web.typed_fields import read_digits
from rules import Viewer
from rules.fields import one_line
from turnwright.pages.books.chart import chart_of
from turnwright.pages.books.command_forms import books_page
from turnwright.pages.books.ledger_names import family_of, holder_names, resource_label
from turnwright.pages.books.periods import Movement, periods_of
from turnwright.pages.books.spreadsheet import csv_file
from turnwright.pages.downloads import attachment

LINES_PER_PAGE = 50
PERIODS_PER_PAGE = 12


@dataclass(frozen=True)
class Selection:
    resource: str
    holder: str
    session: int | None

    @classmethod
    def of(cls, request: HttpRequest) -> "Selection":
        resource, holder, session = (one_line(request.GET.get(name, "")) for name in ("resource", "holder", "session"))
        return cls(resource, holder, read_digits(session, longest=7))

    def lines(self, member: Membership, viewer: Viewer) -> LedgerLines:
        lines = lines_for(member.campaign, viewer, self.holder, self.resource)
        return lines.filter(session=self.session) if self.session else lines


@member_required
def ledgers(request: HttpRequest, member: Membership) -> HttpResponse:
    campaign, viewer, chosen = member.campaign, viewer_for(member), Selection.of(request)
    rulebook = load_rulebook(campaign)
    names = holder_names(rulebook)
    kept = lines_for(campaign, viewer).order_by().values_list("resource").annotate(Max("id"))
    labels = {resource: resource_label(rulebook, resource) for resource, _ in kept}
    families: dict[str, list[tuple[str, str]]] = {"Resources": [], "Treasure": [], "Powers": []}
    for resource in sorted(labels, key=lambda resource: labels[resource].casefold()):
        families[family_of(resource)].append((resource, labels[resource]))
    openings = list(
        GameSession.objects.filter(campaign=campaign).counting().values_list("opening__revision", flat=True)
    )
    lines = chosen.lines(member, viewer)
    page = Paginator(lines.reverse(), LINES_PER_PAGE).get_page(request.GET.get("page"))
    context: dict[str, object] = {
        "chosen": chosen,
        "label": labels.get(chosen.resource),
        "families": {title: members for title, members in families.items() if members},
        "holders": names,
        "sessions": range(len(openings), 0, -1),
        "page": page,
        "lines": [
            (line, names.get(line.character, ""), labels.get(line.resource)) for line in read_lines(page, viewer)
        ],
    }
    if chosen.resource and page.paginator.count:
        movements = lines.values_list("character", "session", "change", "balance", "entry__revision")
        periods = periods_of(map(Movement._make, movements), openings)
        shown = Paginator(periods[::-1], PERIODS_PER_PAGE).get_page(request.GET.get("sums"))
        sums = [(each, [(names[key], each.accounts[key]) for key in names if key in each.accounts]) for each in shown]
        context |= {"chart": chart_of(periods, names), "sums": sums, "sums_page": shown}
    return books_page(request, member, "ledgers", context)


@member_required
def download(request: HttpRequest, member: Membership) -> HttpResponse:
    campaign, viewer = member.campaign, viewer_for(member)
    rulebook, zone = load_rulebook(campaign), ZoneInfo(campaign.time_zone)
    columns = ("entry__at", "session", "character", "resource", "change", "balance", "reason", "game_date")
    lines = list(Selection.of(request).lines(member, viewer).values_list(*columns))
    names = holder_names(rulebook)
    labels = {resource: resource_label(rulebook, resource) for resource in {line[3] for line in lines}}
    rows = [
        (
            f"{at.astimezone(zone):%Y-%m-%d %H:%M}",
            session or "",
            names.get(holder, ""),
            labels[of],
            by,
            now,
            viewer.read(why),
            game_date,
        )
        for at, session, holder, of, by, now, why, game_date in lines
    ]
    heading = ("When", "Session", "Character", "Resource", "Change", "Balance", "Reason", "Game date")
    return attachment(f"{campaign.name} ledger.csv", csv_file([heading, *rows]), "text/csv; charset=utf-8")
