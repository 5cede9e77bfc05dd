import pytest
from django.test import Client

from campaign.accounts.founding import create_campaign
from campaign.models import Membership, User
from tests.campaign.play.playing import Playing


@pytest.fixture
def gm(db):
    return User.objects.create_user("gm", first_name="Gwen")


@pytest.fixture
def player(db):
    return User.objects.create_user("player", first_name="Pia")


@pytest.fixture
def second_player(db):
    return User.objects.create_user("second_player", first_name="Sam")


@pytest.fixture
def stranger(db):
    return User.objects.create_user("stranger", first_name="Stan")


@pytest.fixture
def campaign(gm, player, second_player):
    campaign = create_campaign(gm, "The Salt Road", "dnd4e")
    for user in (player, second_player):
        Membership.objects.create(campaign=campaign, user=user, display_name=user.first_name)
    return campaign


@pytest.fixture
def t(campaign, gm):
    return Playing(campaign, gm)


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


@pytest.fixture
def as_gm(gm, campaign):
    return signed_in(gm)


@pytest.fixture
def as_player(player, campaign):
    return signed_in(player)


@pytest.fixture
def as_stranger(stranger):
    return signed_in(stranger)
