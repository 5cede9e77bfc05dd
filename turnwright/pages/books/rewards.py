"""What the end of a session has to hand out."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Max

from campaign.play.models import GameSession, LogEntry
from campaign.web.old_pages import fingerprint
from rules import GM, Scene
from rules.core import words
from rules.core.party.experience import Experience, experience_of, is_counted
from rules.game import Game
from rules.offers import Input, Offer
from rules.state import Defeat
from rules.view.picture import TablePicture
from turnwright.pages.books.party_forms import living, party_in
from turnwright.pages.books.story import counted


@dataclass
class Award:
    entry: int
    title: str
    summary: str
    characters: list[str]
    each: int
    began: int
    """The revision at which its encounter started."""
    paid: int = 0

    @property
    def owed(self) -> int:
        return self.each - self.paid

    @property
    def detail(self) -> str:
        if not self.paid:
            return self.summary
        return f"{self.summary} It is worth {self.each:,} each, less {self.paid:,} that was awarded at the table."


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


def earnings_of(session: GameSession, scene: Scene, picture: TablePicture) -> Earnings:
    """From the encounters that have ended since the last session did, so that none is missed or counted twice."""
    earlier = GameSession.objects.filter(campaign_id=session.campaign_id, number__lt=session.number).counting()
    since = earlier.aggregate(last=Max("closing__revision", default=0))["last"]
    log = LogEntry.objects.filter(campaign_id=session.campaign_id, revision__gt=since).counting().order_by("revision")
    awards, given, payments, name, began = [], [], [], "", since
    for entry in log.only("revision", "events", "command"):
        for event in GM.reads(entry.parsed_events):
            if event.type == "encounter_started":
                name, began = event.data.get("name", ""), entry.revision
            elif event.type == "xp_awarded":
                given.append(event.text)
                payments.append((entry, event.data["amount"]))
            elif "defeats" in event.data:
                title, name = event.data.get("name") or name, ""
                awards.append(_award(began, entry.revision, title, event.data, scene, picture))
    for entry, amount in payments:
        _count_as_paid(awards, entry, amount)
    return Earnings([award for award in awards if award.characters], given)


def _count_as_paid(awards: list[Award], payment: LogEntry, amount: int) -> None:
    """XP awarded at the table pays for the fights begun by then, unless its reason and amount both say otherwise."""
    takers = payment.command.get("characters")
    unpaid = [
        award
        for award in awards
        if award.owed and award.began < payment.revision and (takers is None or set(award.characters) <= set(takers))
    ]
    if exact := [award for award in unpaid if award.owed == amount]:
        unpaid = exact[-1:]
    elif payment.command.get("reason") and amount != sum(award.owed for award in unpaid):
        return
    for award in unpaid:
        share = min(amount, award.owed)
        award.paid, amount = award.paid + share, amount - share


def _award(began: int, entry: int, name: str, ended: dict[str, Any], scene: Scene, picture: TablePicture) -> Award:
    rulebook = scene.rulebook
    defeats = [Defeat(creature="", **each) for each in ended["defeats"]]
    levels = [int(rulebook.characters[key].level) for key in ended["characters"]]
    earners = [each for each in party_in(picture) if each.id in ended["characters"]]
    experience = experience_of(rulebook.system.id, rulebook.edition)
    foes = (f"{each.name} ({_worth_in_words(experience, each, levels)})" if levels else each.name for each in defeats)
    beaten = f"Overcome: {counted(foes)}." if defeats else "No foe was defeated."
    return Award(
        entry=entry,
        title=name,
        began=began,
        summary=f"{beaten} For {words.names(each.name for each in earners)}.",
        characters=[each.id for each in earners],
        each=experience.award(defeats, levels) if levels else 0,
    )


def _worth_in_words(experience: Experience, foe: Defeat, levels: list[int]) -> str:
    return f"{experience.worth(foe, levels):,} XP" if is_counted(foe) else f"no {experience.level_word}, so not counted"


def deeds_on_offer(game: Game, scene: Scene, picture: TablePicture) -> list[Deed]:
    deeds: dict[str, Deed] = {}
    for creature in living(picture):
        own = [offer for panel in scene.panels(GM, creature.id) for offer in panel.offers]
        for offer in [*picture.offers, *own]:
            picks = [each for each in offer.inputs if each.kind == "creature"]
            can_be_picked = all(creature.id in (each.choices or [creature.id]) for each in picks)
            if offer.deed and not offer.refusal and can_be_picked and _has_its_rule(game, offer, creature.id):
                story = next((each for each in offer.inputs if each.kind == "text"), None)
                defaults = {each.name: each.default for each in offer.inputs if each.default is not None}
                deed = deeds.setdefault(offer.label, Deed(offer.label, story, {}))
                deed.commands[creature.id] = defaults | offer.command | {each.name: creature.id for each in picks}
    return list(deeds.values())


def _has_its_rule(game: Game, offer: Offer, creature_id: str) -> bool:
    rule, *_ = game.rulebook.commands[offer.command["type"]]
    return rule.applies(game, game.creature(creature_id))
