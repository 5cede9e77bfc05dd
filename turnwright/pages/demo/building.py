"""Plays a demo's opening through the ordinary services, so that it has a real log and ledger."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from django.db import transaction

from campaign.accounts.founding import create_campaign
from campaign.characters.bestiary import add_entry
from campaign.characters.roster import create_character
from campaign.journal.drafts import Draft
from campaign.journal.handouts import show_entry
from campaign.journal.models import Entry
from campaign.journal.services import write_entry
from campaign.models import Campaign, Membership, User
from campaign.play.house_rules import set_rule
from campaign.play.services import perform
from combat.encounters.models import Group, PreparedEncounter
from rules import Dice, Sheet, optional_rules
from rules.workshop.recipes import recipes

THINGS_TO_TRY = """\
- Open the player’s link on a phone, and play a card. Its riders apply themselves.
- Under **Encounters**, choose one and **Play it out**.
- In the **GM admin**, switch a house rule for one character, or ask **What would it change?**
- Between fights, pass time and **Show to the table**. The shared display follows.
"""


@dataclass
class Stagehand:
    """Sends the GM's commands. `ids` has every creature's id by its name."""

    campaign: Campaign
    gm: User
    bestiary: dict[str, Sheet]
    ids: dict[str, str] = field(default_factory=dict)
    random: Random = field(default_factory=lambda: Random(4))

    def do(self, type: str, **fields: Any) -> dict[str, Any]:
        return perform(self.campaign, self.gm, {"type": type, **fields}, dice=Dice(self.random)).result

    def add(self, name: str, count: int = 1, **fields: Any) -> None:
        sheet = self.bestiary[name].model_dump(mode="json", exclude_defaults=True)
        added = self.do("add_creature", sheet=sheet, count=count, **fields)["ids"]
        self.ids |= {name: added[0]} if count == 1 else {f"{name} {n}": each for n, each in enumerate(added, 1)}

    def play(self, actor: str, card: str, *targets: str, **fields: Any) -> None:
        aimed = {"targets": [self.ids[name] for name in targets]} if targets else {}
        self.do("play_card", actor=self.ids[actor], card=card, **aimed, **fields)

    def adopt(self, rule: str, applies_to: str) -> None:
        set_rule(self.campaign, self.gm, rule, {"applies_to": applies_to})

    def show(self, title: str) -> None:
        entry = Entry.objects.get(campaign=self.campaign, title=title)
        show_entry(self.campaign.members.get(user=self.gm), entry, to=None)

    def play_first_session(self, place: str, foe: str, victim: str, xp: int, item: str) -> None:
        """One short fight and its rewards, so that the recap, the ledgers and the treasure have something to show."""
        self.do("start_session")
        self.do("start_encounter", name=place)
        self.add(foe)
        self.do("next_turn")
        self.do("damage", target=self.ids[victim], amount=14)
        self.do("damage", target=self.ids[foe], amount=self.bestiary[foe].max_hp * 2)
        self.do("end_encounter")
        self.do("award_xp", amount=xp, reason=place)
        self.do("gain_treasure", coins={"gp": 46}, items={item: 1}, reason=place)
        self.do("split_coins", coins={"gp": 40})
        self.do("rest", kind="long")
        self.do("end_session")

    def order(self, initiatives: dict[str, int]) -> None:
        for name, value in initiatives.items():
            self.do("set_initiative", creature=self.ids[name], value=value)


@dataclass(frozen=True)
class Demo:
    name: str
    party: Sequence[dict[str, Any]]
    """The first is the demo player's."""
    bestiary: Sequence[dict[str, Any]]
    prepared: dict[str, dict[str, int]]
    """Encounters by name, each with its count of every bestiary entry."""
    journal: Sequence[dict[str, str]]
    opening: Callable[[Stagehand], None]


@transaction.atomic
def build(demo: Demo, system: str, gm: User, player: User) -> Campaign:
    campaign = create_campaign(gm, demo.name, system)
    member = Membership.objects.create(campaign=campaign, user=player, display_name=player.first_name)
    stage = Stagehand(campaign, gm, {each["name"]: Sheet.model_validate(each) for each in demo.bestiary})
    for place, sheet in enumerate(demo.party):
        character = create_character(campaign, Sheet.model_validate(sheet), None if place else member)
        stage.ids[character.name] = character.creature_id
    entries = {name: add_entry(campaign, sheet) for name, sheet in stage.bestiary.items()}
    for name, counts in demo.prepared.items():
        encounter = PreparedEncounter.objects.create(campaign=campaign, name=name)
        for foe, count in counts.items():
            Group.objects.create(encounter=encounter, entry=entries[foe], count=count)
    for entry in [*demo.journal, {"title": "Things to try", "audience": "gm", "text": THINGS_TO_TRY}]:
        write_entry(campaign.members.get(user=gm), Draft.model_validate(entry))
    for rule in optional_rules(system):
        if rule.games == (system,) and rule.id not in recipes():
            stage.adopt(rule.id, "party")
    demo.opening(stage)
    return campaign
