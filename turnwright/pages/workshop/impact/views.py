from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.access import member_required
from campaign.models import Membership
from campaign.play.reading import open_scene, viewer_for
from rules.core.words import plural
from turnwright.pages.house_rules.odds import Share
from turnwright.pages.house_rules.reading import rule_seen_by
from turnwright.pages.workshop.impact.consequences import in_words
from turnwright.pages.workshop.impact.counting import Breakdown, Rolls, add_up
from turnwright.pages.workshop.impact.history import counters_of

ACTIVITY = {"uses": "Uses", "changed": "Numbers changed"}
POINTS = {"earned": "Earned", "spent": "Spent", "lost": "Lost", "corrected": "By hand"}
OTHERS = "Foes and others"


@dataclass(frozen=True)
class Bars:
    caption: str
    heading: str
    columns: list[str]
    rows: list[tuple[str, list[tuple[str, Share]]]]


@member_required
def impact(request: HttpRequest, member: Membership, rule_id: str) -> HttpResponse:
    campaign, viewer = member.campaign, viewer_for(member)
    seen = rule_seen_by(campaign, viewer, rule_id)
    totals = add_up(campaign, viewer, seen.rule)
    names = {
        key: each.name for key, each in open_scene(campaign).picture(viewer).creatures.items() if each.is_character
    }
    counters = [each for each in counters_of(seen.rule, viewer) if each.id in totals.counters]
    context = {
        "member": member,
        "seen": seen,
        "activity": _tables(totals.activity, ACTIVITY, names),
        "counters": [(each, _tables(totals.counters[each.id], POINTS, names)[each.shared :]) for each in counters],
        "rolls": [_against_the_odds(title, rolls) for title, rolls in totals.rolls.items()],
        "changes": [in_words(*what, amounts) for what, amounts in totals.changes.items()],
        "consequences": [(label, amount) for label, amount in totals.consequences.items() if amount],
    }
    return render(request, "workshop/impact.html", context)


def _tables(breakdown: Breakdown, columns: Mapping[str, str], names: Mapping[str, str]) -> list[Bars]:
    if not breakdown.by_session:
        return []
    others: Counter[str] = Counter()
    for key in breakdown.by_creature.keys() - names.keys():
        others.update(breakdown.by_creature[key])
    creatures = [(name, breakdown.by_creature[key]) for key, name in names.items() if key in breakdown.by_creature]
    in_order = sorted(breakdown.by_session.items(), key=lambda each: (each[0] is None, each[0]))
    sessions = [(f"Session {number}" if number else "Between sessions", amounts) for number, amounts in in_order]
    return [
        _bars("By character", "Character", columns, creatures + ([(OTHERS, others)] if others else [])),
        _bars("By session", "Session", columns, sessions),
    ]


def _bars(caption: str, heading: str, columns: Mapping[str, str], rows: list[tuple[str, Counter[str]]]) -> Bars:
    """Corrections get a column only if there were any."""
    shown = [key for key in columns if key != "corrected" or any(amounts[key] for _, amounts in rows)]
    most = max([1, *(abs(amounts[key]) for _, amounts in rows for key in shown)])

    def cell(key: str, amount: int) -> tuple[str, Share]:
        return f"{amount:+,}" if key == "corrected" and amount else f"{amount:,}", Share(abs(amount) / most)

    cells = [(label, [cell(key, amounts[key]) for key in shown]) for label, amounts in rows]
    return Bars(caption, heading, [columns[key] for key in shown], cells)


def _against_the_odds(title: str, rolls: Rolls) -> Bars:
    times, rows = rolls.seen.total(), []
    for result in dict.fromkeys([*rolls.expected, *rolls.seen]):
        seen, expected = rolls.seen[result], rolls.expected.get(result, 0)
        cells = [(f"{seen:,}", Share(seen / times)), (f"{expected:,.1f}", Share(expected / times))]
        rows.append((result, cells if rolls.expected else cells[:1]))
    columns = ["Came up", "Expected"] if rolls.expected else ["Came up"]
    return Bars(f"{title}: {plural(times, 'roll')}", "Result", columns, rows)
