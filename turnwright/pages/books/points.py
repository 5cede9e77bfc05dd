"""Characters' points around a session: what its start grants, and where it leaves them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Max, Q

from campaign.play.ledger import SeenLine
from campaign.play.models import GameSession, LedgerLine
from rules import Rulebook, Viewer
from rules.core import words
from rules.events import LedgerChange
from turnwright.pages.books.ledger_names import holder_names, resource_label


@dataclass(frozen=True)
class Points:
    character: str
    label: str
    start: int
    end: int

    @property
    def movement(self) -> str:
        return f"{self.end}, unchanged" if self.start == self.end else f"from {self.start} to {self.end}"


@dataclass(frozen=True)
class Grant:
    rule: str
    text: str


def points_of(session: GameSession, rulebook: Rulebook, viewer: Viewer) -> list[Points]:
    """From just after the session's opening grants to just before its end takes any away."""
    kept = [each.id for rule, each in rulebook.resources if "point" in each.id or (rule.id and not each.quiet_at_zero)]
    lines = LedgerLine.objects.filter(campaign_id=session.campaign_id, resource__in=kept).counting().seen_by(viewer)
    if session.closing:
        lines = lines.filter(entry__revision__lt=session.closing.revision)
    opened = session.opening.revision
    latest_before = lines.filter(entry__revision__lte=opened).values("character", "resource").annotate(last=Max("id"))
    wanted = lines.filter(Q(id__in=latest_before.values("last")) | Q(entry__revision__gt=opened)).order_by("id")
    starts: dict[tuple[str, str], int] = {}
    ends, active = {}, set()
    for *key, change, balance, revision in wanted.values_list(
        "character", "resource", "change", "balance", "entry__revision"
    ):
        starts.setdefault((key[0], key[1]), balance if revision <= opened else balance - change)
        ends[key[0], key[1]] = balance
        if revision >= opened:
            active.add(key[0])
    return [
        Points(sheet.name, resource_label(rulebook, resource), starts[holder, resource], ends[holder, resource])
        for holder, sheet in rulebook.characters.items()
        for resource in kept
        if holder in active and (holder, resource) in starts
    ]


def grants_in(lines: Iterable[SeenLine | LedgerChange], rulebook: Rulebook) -> list[Grant]:
    """One sentence for each change that a session's start made, under the name of its rule."""
    titles = {each.id: getattr(rule, "title", rulebook.system.title) for rule, each in rulebook.resources}
    names = holder_names(rulebook)
    takers: dict[tuple[str, int], list[str]] = defaultdict(list)
    for line in lines:
        takers[line.resource, line.change].append(f"{names[line.character]} (now {line.balance:,})")
    return [
        Grant(
            titles.get(resource, "House rule"), f"{resource_label(rulebook, resource)} {by:+} for {words.names(who)}."
        )
        for (resource, by), who in takers.items()
        if by
    ]
