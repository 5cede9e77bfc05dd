import pytest

from campaign.characters.bestiary import add_entry
from campaign.characters.roster import create_character
from combat.encounters.models import PreparedEncounter
from rules import Sheet


@pytest.fixture
def party(campaign):
    return [create_character(campaign, Sheet(name=name, level=2, max_hp=30)) for name in ("Wren", "Brom")]


@pytest.fixture
def ambush(campaign, party):
    return PreparedEncounter.objects.create(campaign=campaign, name="Ambush", notes="They want the map.")


@pytest.fixture
def foes(campaign, ambush):
    """Adds a group to the ambush."""

    def add(name="Ditch Rat", sheet=None, **group):
        entry = add_entry(campaign, Sheet(**{"name": name, "level": 2, "max_hp": 20, **(sheet or {})}))
        return ambush.groups.create(entry=entry, **group)

    return add


@pytest.fixture
def at(campaign, ambush):
    return lambda path="": f"/c/{campaign.pk}/encounters/{ambush.pk}/{path}"
