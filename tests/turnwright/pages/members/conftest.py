import pytest

from campaign.characters.roster import create_character
from rules import Sheet
from turnwright.pages.members import invitations


@pytest.fixture
def pia(campaign, player):
    return campaign.members.get(user=player)


@pytest.fixture
def brannoc(campaign):
    return create_character(campaign, Sheet(name="Brannoc", max_hp=30))


@pytest.fixture
def join(campaign):
    return f"/join/{invitations.table_code(campaign)}/"


@pytest.fixture
def members(campaign):
    return f"/c/{campaign.pk}/members/"
