"""What the end of a session has to hand out."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Max

from campaign.play.models import GameSession, LogEntry
from campaign.web.old_pages import fingerprint
from rules import GM, Scene
from rules.core import words
from rules.core.party.experience import experience_of
from rules.offers import Input
from rules.state import Defeat
from rules.view.picture import Picture
from turnwright.pages.books.party_forms import living, party_in
from turnwright.pages.books.story import counted


@dataclass(frozen=True)
class Award:
    entry: int
    title: str
    detail: str
    characters: list[str]
    each: int


@dataclass(frozen=True)
class Earnings:
    awards: list[Award]
    already_given: list[str]


@dataclass(frozen=True)
class Deed:
    """A reward that some rule lets the GM give."""

    label: str
    story: Input | None
    commands: dict[str, dict[str, Any]]
    """By character."""

    @property
    def field(self) -> str:
        return f"deed_{fingerprint(self.label)}"


def earnings_of(session: GameSession, scene: Scene, picture: Picture) -> Earnings:
    """From the encounters that have ended since the last session did, so that none is missed or counted twice."""
    earlier = GameSession.objects.filter(campaign_id=session.campaign_id, number__lt=session.number).counting()
    since = earlier.aggregate(last=Max("closing__revision", default=0))["last"]
    log = LogEntry.objects.filter(campaign_id=session.campaign_id, revision__gt=since).counting().order_by("revision")
    awards, given, name = [], [], ""
    for entry in log.only("revision", "events"):
        for event in GM.reads(entry.parsed_events):
            if event.type == "encounter_started":
                name = event.data.get("name", "")
            elif event.type == "xp_awarded":
                given.append(event.text)
            elif "defeats" in event.data:
                awards.append(_award(entry.revision, event.data.get("name") or name, event.data, scene, picture))
                name = ""
    return Earnings([award for award in awards if award.characters], given)


def _award(entry: int, name: str, ended: dict[str, Any], scene: Scene, picture: Picture) -> Award:
    rulebook = scene.rulebook
    defeats = [Defeat(creature="", **each) for each in ended["defeats"]]
    levels = [int(rulebook.characters[key].level) for key in ended["characters"]]
    earners = [each for each in party_in(picture) if each.id in ended["characters"]]
    beaten = f"Overcome: {counted(each.name for each in defeats)}." if defeats else "No foe was defeated."
    return Award(
        entry=entry,
        title=name,
        detail=f"{beaten} For {words.names(each.name for each in earners)}.",
        characters=[each.id for each in earners],
        each=experience_of(rulebook.system.id, rulebook.edition).award(defeats, levels) if levels else 0,
    )


def deeds_on_offer(scene: Scene, picture: Picture) -> list[Deed]:
    deeds: dict[str, Deed] = {}
    for creature in living(picture):
        own = [offer for panel in scene.panels(GM, creature.id) for offer in panel.offers]
        for offer in [*picture.offers, *own]:
            picks = [each for each in offer.inputs if each.kind == "creature"]
            if offer.deed and not offer.refusal and all(creature.id in (p.choices or [creature.id]) for p in picks):
                story = next((each for each in offer.inputs if each.kind == "text"), None)
                defaults = {each.name: each.default for each in offer.inputs if each.default is not None}
                deed = deeds.setdefault(offer.label, Deed(offer.label, story, {}))
                deed.commands[creature.id] = defaults | offer.command | {each.name: creature.id for each in picks}
    return list(deeds.values())
