"""A board drawn from what a room remembers is the board that a reload would give."""

import pytest

from campaign.accounts.tokens import digest, new_token
from campaign.models import ApiToken, Campaign, Membership
from campaign.play.live.drawing import frames
from campaign.play.live.snapshots import Memory
from campaign.play.live.watchers import Grant, Screen, Watcher
from combat.drawing.boards import draw_board


@pytest.fixture
def boards(fight, campaign):
    seats = [(None, Grant(Campaign, "display_key", campaign.display_key))]
    for member in Membership.objects.filter(campaign=campaign):
        seats.append((member, Grant(ApiToken, "digest", digest(new_token(member.user)))))
    watchers = [Watcher(campaign.pk, member, grant, Screen(draw_board)) for member, grant in seats]
    return lambda memory=None: [each.content.text() for who, each in frames(campaign.pk, watchers, memory) if who]


def test_remembered_boards_are_those_drawn_afresh(fight, boards):
    memory = Memory()
    evening = [
        {"type": "add_effect", "target": fight.ogre, "name": "Burning", "ongoing": {"amount": 5}, "until": "save_ends"},
        {"type": "attack", "actor": fight.asha, "target": fight.ogre, "outcome": "hit", "damage": "3"},
        {"type": "next_turn"},
        {"type": "damage", "target": fight.asha, "amount": 25},
        {"type": "next_turn"},
        {"type": "undo"},
        {"type": "next_turn"},
    ]
    for command in evening:
        fight.do(**command)
        assert boards(memory) == boards(), command
