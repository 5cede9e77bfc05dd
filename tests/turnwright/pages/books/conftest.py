import pytest
from django.urls import reverse

from campaign.characters.roster import create_character
from campaign.play.house_rules import set_rule
from campaign.play.reading import open_scene
from campaign.play.services import perform
from rules import GM, Sheet
from tests.scraping import forms_in


class Books:
    def __init__(self, campaign, gm):
        self.campaign, self.gm = campaign, gm

    def url(self, name, *args):
        return reverse(f"books:{name}", args=[self.campaign.pk, *args])

    def character(self, name, player=None, **sheet):
        member = player and self.campaign.members.get(user=player)
        sheet = Sheet.model_validate({"name": name, "max_hp": 40, **sheet})
        return create_character(self.campaign, sheet, member).creature_id

    def rule(self, rule):
        set_rule(self.campaign, self.gm, rule, {"applies_to": "party"})

    def do(self, type, **fields):
        return perform(self.campaign, self.gm, {"type": type, **fields}).result

    def foe(self, name, count=1, hidden=False, **sheet):
        return self.do("add_creature", sheet={"name": name, "max_hp": 10, **sheet}, count=count, hidden=hidden)["ids"]

    def fight(self, name, count=1, **sheet):
        self.do("start_encounter")
        self.do("damage", targets=self.foe(name, count, **sheet), amount=500)
        self.do("end_encounter")

    def __getitem__(self, creature):
        return open_scene(self.campaign).picture(GM).creatures[creature]

    def has(self, creature, resource):
        return next(each.value for each in self[creature].numbers.resources if each.id == resource)

    def treasure(self, holder="party"):
        return open_scene(self.campaign).treasure()[holder]

    def press(self, page, button, of="", extra=None, **typed):
        """Sends the page's form that has this button, with these fields changed, and follows to the next page."""
        form = next(f for f in forms_in(page) if button in f.buttons and of in f.data.get("form", ""))
        prefix = form.data.get("form", "")
        data = form.data | {f"{prefix}-{name}": value for name, value in typed.items()} | (extra or {})
        return page.client.post(form.action or page.request["PATH_INFO"], data, follow=True)


@pytest.fixture
def books(campaign, gm):
    return Books(campaign, gm)


@pytest.fixture
def books_of(campaign, books):
    def play(system):
        campaign.system, campaign.edition = system, ("2014" if system == "dnd5e" else "")
        campaign.save()
        return books

    return play
