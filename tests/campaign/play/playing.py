"""A stored campaign, played through the services."""

from campaign.access import membership_of
from campaign.characters.roster import create_character
from campaign.play.house_rules import set_rule
from campaign.play.live.drawing import snapshot_for
from campaign.play.log import recent_log
from campaign.play.reading import table_of, viewer_for
from campaign.play.services import note, perform
from rules import Sheet, public_table


class Playing:
    def __init__(self, campaign, gm):
        self.campaign, self.gm = campaign, gm

    def member(self, user=None):
        return membership_of(user or self.gm, self.campaign.pk)

    def character(self, name, player=None, **sheet):
        sheet = Sheet.model_validate({"name": name, "max_hp": 40, **sheet})
        character = create_character(self.campaign, sheet, player and self.member(player))
        note(self.campaign, self.gm, f"{name} joins the party.")
        return character.creature_id

    def foe(self, name, hidden=False, **sheet):
        if "encounter" not in self.document:
            self.do("start_encounter")
        return self.do("add_creature", sheet={"name": name, "max_hp": 40, **sheet}, hidden=hidden).result["id"]

    def begin(self, *order):
        for place, creature in enumerate(order):
            self.do("set_initiative", creature=creature, value=30 - place)
        self.do("next_turn")

    def rule(self, rule, applies_to="party", characters=None, **options):
        body = {"applies_to": applies_to, "options": options, "characters": characters or {}}
        set_rule(self.campaign, self.gm, rule, body)

    def do(self, type, by=None, **fields):
        return perform(self.campaign, by or self.gm, {"type": type, **fields})

    @property
    def document(self):
        return table_of(self.campaign).document

    def view(self, user=None):
        snapshot = snapshot_for(self.campaign, self.member(user))
        return public_table(snapshot.picture, snapshot.revision)

    def __getitem__(self, creature):
        return self.view()["creatures"][creature]

    def log(self, user=None):
        return recent_log(self.campaign, viewer_for(self.member(user)), self.member(user), limit=1000)
