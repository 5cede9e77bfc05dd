import json
from types import SimpleNamespace

import pytest

from campaign.characters.models import Character
from campaign.models import Membership
from campaign.play.reading import open_scene
from campaign.play.services import perform
from rules import GM


@pytest.fixture
def fight(campaign, gm, player):
    """Round 1, on the turn of Asha, who is the player's. An ogre is in sight and a lurker is hidden."""

    def do(type, **fields):
        return perform(campaign, gm, {"type": type, **fields})

    def tap(client, command, **form):
        return client.post(f"{address}command/", {"command": json.dumps(command), **form})

    def seen(creature):
        return open_scene(campaign).picture(GM).creatures[creature]

    address = f"/c/{campaign.pk}/play/"
    member = Membership.objects.get(campaign=campaign, user=player)
    sheet = {"name": "Asha", "max_hp": 40, "powers": [{"name": "Jab", "attack": {}, "damage": [{"dice": "5"}]}]}
    asha = Character.objects.create(campaign=campaign, name="Asha", sheet=sheet, player=member).creature_id
    do("start_encounter")
    ogre = do("add_creature", sheet={"name": "Ogre", "max_hp": 8642}).result["id"]
    lurker = do("add_creature", sheet={"name": "Lurker", "max_hp": 30}, hidden=True).result["id"]
    for place, creature in enumerate([ogre, lurker, asha]):
        do("set_initiative", creature=creature, value=place)
    do("next_turn")
    return SimpleNamespace(address=address, asha=asha, ogre=ogre, lurker=lurker, do=do, tap=tap, seen=seen)
